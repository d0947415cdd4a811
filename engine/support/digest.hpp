// Hashes with the same bits on every machine. They tell accidents apart, and are no defence against forgery.
#pragma once

#include <cstdint>
#include <string_view>

namespace ferretsim {

/// A step of SplitMix64: one to one, and each bit of the result depends on every bit of `word`.
constexpr std::uint64_t scrambled(std::uint64_t word) {
    word += 0x9e3779b97f4a7c15;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
}

/// Of a sequence of words and texts.
class Digest {
public:
    Digest& add(std::uint64_t word) {
        value_ = scrambled(value_ ^ word);
        return *this;
    }

    /// Its length, and then its bytes, eight to a word from the least significant.
    Digest& add(std::string_view text) {
        add(text.size());
        for (std::size_t start = 0; start < text.size(); start += 8) {
            std::uint64_t word = 0;
            int shift = 0;
            for (const char byte : text.substr(start, 8)) {
                word |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
                shift += 8;
            }
            add(word);
        }
        return *this;
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

} // namespace ferretsim

#include "exchange/mjcf/inflate.hpp"

#include "level/text/mesh_file.hpp"

#include <span>

namespace ferretsim::mjcf {
namespace {

void expectOfStream(bool isSo) {
    if (!isSo)
        throw MeshFault("its compressed data are damaged");
}

/// Huffman codes count up by length, and within a length by symbol, so this is all that decides them.
using SymbolsByLength = std::array<std::vector<std::size_t>, 16>;

SymbolsByLength codeOfLengths(std::span<const std::size_t> lengths) {
    SymbolsByLength code;
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol)
        code[lengths[symbol]].push_back(symbol);
    return code;
}

class Inflater {
public:
    Inflater(std::string_view stream, std::size_t size) : stream_(stream), size_(size) {}

    std::vector<std::uint8_t> run() && {
        expectOfStream(take(16) % 16 == 8); // the method is deflate
        for (bool isLast = false; !isLast;) {
            isLast = take(1) == 1;
            const std::size_t kind = take(2);
            expectOfStream(kind < 3);
            if (kind == 0)
                copyBlock();
            else if (kind == 1)
                decodeWithFixedCodes();
            else
                decodeWithOwnCodes();
        }
        expectOfStream(bytes_.size() == size_);
        return std::move(bytes_);
    }

private:
    std::size_t take(std::size_t bits) {
        expectOfStream(bit_ + bits <= 8 * stream_.size());
        std::size_t value = 0;
        for (std::size_t i = 0; i < bits; ++i, ++bit_)
            value |= (std::size_t{static_cast<std::uint8_t>(stream_[bit_ / 8])} >> bit_ % 8 & 1) << i;
        return value;
    }

    std::size_t takeSymbol(const SymbolsByLength& code) {
        std::size_t rank = 0; // among the codes of this length
        for (std::size_t bits = 1;; rank -= code[bits++].size()) {
            expectOfStream(bits < code.size());
            rank = 2 * rank + take(1);
            if (rank < code[bits].size())
                return code[bits][rank];
        }
    }

    /// Lengths and distances come in runs of `run` symbols, each run with one more extra bit than the last.
    std::size_t takeExtended(std::size_t symbol, std::size_t run) {
        if (symbol < 2 * run)
            return symbol;
        const std::size_t extraBits = symbol / run - 1;
        return ((run + symbol % run) << extraBits) + take(extraBits);
    }

    void put(std::size_t byte) {
        expectOfStream(bytes_.size() < size_);
        bytes_.push_back(static_cast<std::uint8_t>(byte));
    }

    void copyBlock() {
        take((8 - bit_ % 8) % 8);
        const std::size_t count = take(16);
        expectOfStream(count + take(16) == 0xffff);
        for (std::size_t i = 0; i < count; ++i)
            put(take(8));
    }

    void decodeWithFixedCodes() {
        std::vector<std::size_t> lengths(144, 8);
        lengths.resize(256, 9);
        lengths.resize(280, 7);
        lengths.resize(288, 8);
        decode(codeOfLengths(lengths), codeOfLengths(std::vector<std::size_t>(30, 5)));
    }

    void decodeWithOwnCodes() {
        const std::size_t literals = 257 + take(5);
        const std::size_t distances = 1 + take(5);
        constexpr std::array<std::size_t, 19> order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
        std::array<std::size_t, 19> lengthsOfLengths{};
        for (const std::size_t symbol : std::span(order).first(4 + take(4)))
            lengthsOfLengths[symbol] = take(3);
        const SymbolsByLength code = codeOfLengths(lengthsOfLengths);
        std::vector<std::size_t> lengths;
        while (lengths.size() < literals + distances) {
            const std::size_t symbol = takeSymbol(code);
            expectOfStream(symbol != 16 || !lengths.empty());
            if (symbol < 16)
                lengths.push_back(symbol);
            else if (symbol == 16)
                lengths.insert(lengths.end(), 3 + take(2), std::size_t{lengths.back()});
            else
                lengths.insert(lengths.end(), symbol == 17 ? 3 + take(3) : 11 + take(7), 0);
        }
        decode(codeOfLengths(std::span(lengths).first(literals)),
               codeOfLengths(std::span(lengths).subspan(literals, distances)));
    }

    void decode(const SymbolsByLength& literals, const SymbolsByLength& distances) {
        constexpr std::size_t endOfBlock = 256;
        for (std::size_t symbol = takeSymbol(literals); symbol != endOfBlock; symbol = takeSymbol(literals)) {
            if (symbol < endOfBlock) {
                put(symbol);
                continue;
            }
            const std::size_t count = symbol == 285 ? 258 : 3 + takeExtended(symbol - 257, 4);
            const std::size_t back = 1 + takeExtended(takeSymbol(distances), 2);
            expectOfStream(back <= bytes_.size());
            for (std::size_t i = 0; i < count; ++i)
                put(bytes_[bytes_.size() - back]);
        }
    }

    std::string_view stream_;
    std::size_t size_;
    std::size_t bit_ = 0;
    std::vector<std::uint8_t> bytes_;
};

} // namespace

std::vector<std::uint8_t> inflate(std::string_view stream, std::size_t size) {
    return Inflater(stream, size).run();
}

} // namespace ferretsim::mjcf

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ferretsim {

/// The VALUES of a --vary. Only a list is stored; the others are computed as they are needed, with the same
/// bits on every machine.
class Values {
public:
    struct Item {
        std::string typed; ///< for Slot::parse
        std::string shown; ///< without the quotes of a string
        double number = 0; ///< NaN if it is not one
    };

    /// Throws InputError, whose message does not repeat the text.
    explicit Values(std::string_view text);

    [[nodiscard]] bool isRandom() const { return kind_ == Kind::Uniform || kind_ == Kind::Normal; }

    /// Unless it is random.
    [[nodiscard]] std::int64_t count() const { return count_; }
    [[nodiscard]] double at(std::int64_t position) const;

    /// If it is random. Each key gives a value that is independent of the others.
    [[nodiscard]] double draw(std::uint64_t key) const;

    /// Empty unless it is a list.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

private:
    enum class Kind : std::uint8_t { List, Even, Logarithmic, Uniform, Normal };

    void readList(const std::vector<std::string_view>& words);
    void readFunction(std::string_view name, std::string_view arguments);
    void spaceEvenly(double count);
    void spaceLogarithmically(double count);
    void spaceBySteps(double step);

    Kind kind_ = Kind::List;
    std::vector<Item> items_;
    std::int64_t count_ = 1;
    double first_ = 0; ///< or the mean
    double last_ = 0;  ///< or the standard deviation

    // The value at i, or its logarithm, is (start + i·step) / divisor.
    double start_ = 0;
    double step_ = 0;
    double divisor_ = 1;
};

} // namespace ferretsim

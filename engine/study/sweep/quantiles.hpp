#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ferretsim {

/// The quantiles of a stream of numbers, in some 20 MB at most. They depend only on the numbers and their
/// order.
///
/// Up to a million are all kept. Beyond that, a tier that is full is sorted and every second number goes up
/// to the next, where it counts double (Munro and Paterson, 1980). That moves a rank by at most the weight of
/// one number, so each tier adds an error of at most 1 in `tierSize`. 10⁹ numbers make 15 tiers, and 0.023%.
class Quantiles {
public:
    void add(double value);

    /// For shares from 0 to 1, interpolated as NumPy does by default. There must be a number.
    [[nodiscard]] std::vector<double> at(std::span<const double> shares) const;

private:
    static constexpr std::int64_t mostExact = 1'000'000;
    static constexpr std::size_t tierSize = 1 << 16;

    struct Tier {
        std::vector<double> values;
        bool keepsSecond = false; ///< of each two; it alternates, so that the errors tend to cancel
    };

    void halve(std::size_t tier);

    std::vector<Tier> tiers_{1}; ///< a number in the nth stands for 2ⁿ
    std::int64_t count_ = 0;
};

} // namespace ferretsim

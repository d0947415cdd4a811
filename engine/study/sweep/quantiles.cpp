#include "study/sweep/quantiles.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {

void Quantiles::add(double value) {
    tiers_.front().values.push_back(value);
    if (++count_ > mostExact)
        for (std::size_t tier = 0; tiers_[tier].values.size() >= tierSize; ++tier)
            halve(tier);
}

void Quantiles::halve(std::size_t tier) {
    tiers_.resize(std::max(tiers_.size(), tier + 2));
    auto& [values, keepsSecond] = tiers_[tier];
    std::ranges::sort(values);
    const std::size_t paired = values.size() / 2 * 2;
    for (std::size_t i = keepsSecond ? 1 : 0; i < paired; i += 2)
        tiers_[tier + 1].values.push_back(values[i]);
    values.erase(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(paired));
    keepsSecond = !keepsSecond;
}

std::vector<double> Quantiles::at(std::span<const double> shares) const {
    struct Ranked {
        double value;
        std::int64_t count; ///< that it stands for, and then with all before it
    };
    std::vector<Ranked> ranked;
    for (std::size_t tier = 0; tier < tiers_.size(); ++tier)
        for (const double value : tiers_[tier].values)
            ranked.push_back({value, std::int64_t{1} << tier});
    std::ranges::sort(ranked, {}, &Ranked::value);
    for (std::size_t i = 1; i < ranked.size(); ++i)
        ranked[i].count += ranked[i - 1].count;
    const auto valueAt = [&](double rank) {
        return std::ranges::upper_bound(ranked, static_cast<std::int64_t>(rank), {}, &Ranked::count)->value;
    };

    std::vector<double> quantiles;
    for (const double share : shares) {
        const double rank = share * static_cast<double>(count_ - 1);
        const double low = valueAt(std::floor(rank));
        const double high = valueAt(std::ceil(rank));
        const double part = rank - std::floor(rank);
        quantiles.push_back(part < 0.5 ? low + (high - low) * part : high - (high - low) * (1 - part));
    }
    return quantiles;
}

} // namespace ferretsim

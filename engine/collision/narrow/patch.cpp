#include "collision/narrow/patch.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

struct Apex {
    std::size_t corner = 0;
    double area = -1;
};

/// Of the corners after `from` and before `to`, the one farthest from the line between them.
Apex apexBetween(std::span<const PatchCorner> patch, std::size_t from, std::size_t to) {
    const auto next = [&](std::size_t corner) { return corner + 1 < patch.size() ? corner + 1 : 0; };
    Apex apex;
    for (std::size_t corner = next(from); corner != to; corner = next(corner)) {
        const double area = abs(doubleArea(patch[from], patch[corner], patch[to]));
        if (area > apex.area * clearlyLarger)
            apex = {corner, area};
    }
    return apex;
}

} // namespace

bool isSliver(std::span<const PatchCorner> patch, double width) {
    // A strip's area is its width times half its perimeter.
    double area = 0;
    double perimeter = 0;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const PatchCorner& from = patch[i > 0 ? i - 1 : patch.size() - 1];
        area += doubleArea(patch[0], from, patch[i]);
        perimeter += abs(patch[i].x - from.x) + abs(patch[i].y - from.y);
    }
    return abs(area) <= width * perimeter;
}

std::span<PatchCorner> reduce(std::span<PatchCorner> patch, double tolerance) {
    const std::size_t count = patch.size();
    if (count <= Manifold::capacity)
        return patch;
    double deepest = infinity;
    for (const PatchCorner& corner : patch)
        deepest = min(deepest, corner.z);

    // Try each diagonal with a deep end. Those that halve the patch come first, and so win ties.
    std::array<std::size_t, Manifold::capacity> kept{0, 1, 2, 3};
    double largestArea = -1;
    for (std::size_t stride = count / 2; stride >= 2; --stride) {
        for (std::size_t from = 0; from < (2 * stride == count ? stride : count); ++from) {
            const std::size_t to = from + stride < count ? from + stride : from + stride - count;
            if (min(patch[from].z, patch[to].z) > deepest + tolerance)
                continue;
            const Apex left = apexBetween(patch, from, to);
            const Apex right = apexBetween(patch, to, from);
            if (left.area + right.area > largestArea * clearlyLarger) {
                largestArea = left.area + right.area;
                kept = {from, left.corner, to, right.corner};
            }
        }
    }
    const std::array corners{patch[kept[0]], patch[kept[1]], patch[kept[2]], patch[kept[3]]};
    std::ranges::copy(corners, patch.begin());
    return patch.first(corners.size());
}

} // namespace ferretsim

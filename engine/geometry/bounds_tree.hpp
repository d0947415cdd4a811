#pragma once

#include "geometry/bounds.hpp"
#include "support/index.hpp"

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace ferretsim {

/// Finds the items whose bounds overlap a box. An item is an index into the span that it was built from.
///
/// Nodes hold floats. Items and queries are rounded alike, and rounding keeps order, so no overlap is lost
/// at any scale; a near miss may be reported too. A side that is NaN counts as unbounded.
class BoundsTree {
public:
    /// Takes fewer than 2³¹ items.
    void build(std::span<const Bounds> items);

    /// Follows the same items to their new bounds. Queries stay right, but slow down as the items mix.
    void refit(std::span<const Bounds> items);

    /// Calls visit(Index item) once for each item found. Threads may query at the same time.
    template <class Visit>
    void query(const Bounds& bounds, Visit&& visit) const;

    /// Whether test(Index item) holds for any of those.
    template <class Test>
    bool anyIn(const Bounds& bounds, Test&& test) const;

    /// Like `query`, for the items that origin + t·direction meets for t from 0 to `reach`, the nearer ones
    /// mostly first. `visit` returns the reach from then on.
    template <class Visit>
    void cast(const Vec3& origin, const Vec3& direction, double reach, Visit&& visit) const;

private:
    using Floats = float __attribute__((vector_size(16)));
    using Ints = int __attribute__((vector_size(16)));

    static constexpr int width = 4;
    static constexpr Index itemFlag = Index{1} << 31;
    /// Deeper nodes split their items evenly, which ends any branch within 16 more levels.
    static constexpr int unevenDepth = 24;
    static constexpr int stackSize = (width - 1) * (unevenDepth + 16) + 1;

    struct FloatBounds {
        Vector3<float> low, high;
    };

    /// The bounds of four children, one in each lane. Unused lanes are inside out, and overlap nothing.
    struct Node {
        Vector3<Floats> low, high;
        std::array<Index, width> children{noIndex, noIndex, noIndex, noIndex}; ///< a node, or itemFlag | item

        /// One bit for each child that overlaps.
        [[nodiscard]] unsigned overlaps(const FloatBounds& box) const {
            const Ints hit = (low.x <= box.high.x) & (low.y <= box.high.y) & (low.z <= box.high.z) &
                             (high.x >= box.low.x) & (high.y >= box.low.y) & (high.z >= box.low.z);
            const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(hit & Ints{1, 2, 4, 8});
            const std::uint64_t bits = halves[0] | halves[1];
            return static_cast<unsigned>(bits | bits >> 32);
        }
        [[nodiscard]] FloatBounds whole() const;
    };

    struct Entry {
        Vector3<float> centre;
        Index item = 0;
    };

    /// A child of a node, and the t at which a ray enters its bounds.
    struct Arrival {
        double t;
        Index child;
    };

    /// The reciprocals of a direction's components, kept finite.
    static Vec3 slownessOf(const Vec3& direction);

    /// Writes the children that a ray meets, the nearest last, and returns their number.
    static int arrivalsAt(const Node& node, const Vec3& origin, const Vec3& slowness, double reach,
                          Arrival* arrivals);

    static FloatBounds rounded(const Bounds& bounds) {
        constexpr double limit = std::numeric_limits<float>::max();
        const auto low = [](double x) { return static_cast<float>(min(max(x, -limit), limit)); };
        const auto high = [](double x) { return static_cast<float>(max(min(x, limit), -limit)); };
        return {{low(bounds.low.x), low(bounds.low.y), low(bounds.low.z)},
                {high(bounds.high.x), high(bounds.high.y), high(bounds.high.z)}};
    }

    static std::size_t split(std::span<Entry> entries, bool evenly);
    Index addNode(std::span<Entry> entries, int depth);

    std::vector<Node> nodes_; ///< each before its children
    std::vector<Entry> entries_;
};

template <class Visit>
void BoundsTree::query(const Bounds& bounds, Visit&& visit) const {
    anyIn(bounds, [&](Index item) {
        visit(item);
        return false;
    });
}

template <class Test>
bool BoundsTree::anyIn(const Bounds& bounds, Test&& test) const {
    if (nodes_.empty())
        return false;
    const FloatBounds box = rounded(bounds);
    std::array<Index, stackSize> pending;
    pending[0] = 0;
    for (int count = 1; count > 0;) {
        const Node& node = nodes_[pending[--count]];
        for (unsigned hits = node.overlaps(box); hits != 0; hits &= hits - 1) {
            const Index child = node.children[std::countr_zero(hits)];
            if (child < itemFlag)
                pending[count++] = child;
            else if (test(child - itemFlag))
                return true;
        }
    }
    return false;
}

template <class Visit>
void BoundsTree::cast(const Vec3& origin, const Vec3& direction, double reach, Visit&& visit) const {
    if (nodes_.empty())
        return;
    const Vec3 slowness = slownessOf(direction);
    std::array<Arrival, stackSize + width> pending;
    pending[0] = {0, 0};
    for (int count = 1; count > 0;) {
        const auto [t, child] = pending[--count];
        if (t > reach)
            continue;
        if (child >= itemFlag)
            reach = visit(child - itemFlag);
        else
            count += arrivalsAt(nodes_[child], origin, slowness, reach, &pending[count]);
    }
}

} // namespace ferretsim

#include "geometry/bounds_tree.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {

void BoundsTree::build(std::span<const Bounds> items) {
    nodes_.clear();
    entries_.resize(items.size());
    for (Index item = 0; item < countOf(items); ++item) {
        const FloatBounds box = rounded(items[item]);
        entries_[item] = {box.low * 0.5F + box.high * 0.5F, item};
    }
    if (!items.empty())
        addNode(entries_, 0);
    refit(items);
}

void BoundsTree::refit(std::span<const Bounds> items) {
    constexpr float far = std::numeric_limits<float>::infinity();
    const auto boundsOfChild = [&](Index child) -> FloatBounds {
        if (child == noIndex)
            return {{far, far, far}, {-far, -far, -far}};
        return child >= itemFlag ? rounded(items[child - itemFlag]) : nodes_[child].whole();
    };
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        for (int lane = 0; lane < width; ++lane) {
            const FloatBounds box = boundsOfChild(node.children[lane]);
            node.low.x[lane] = box.low.x;
            node.low.y[lane] = box.low.y;
            node.low.z[lane] = box.low.z;
            node.high.x[lane] = box.high.x;
            node.high.y[lane] = box.high.y;
            node.high.z[lane] = box.high.z;
        }
    }
}

BoundsTree::FloatBounds BoundsTree::Node::whole() const {
    const auto least = [](Floats v) { return std::min({v[0], v[1], v[2], v[3]}); };
    const auto most = [](Floats v) { return std::max({v[0], v[1], v[2], v[3]}); };
    return {{least(low.x), least(low.y), least(low.z)}, {most(high.x), most(high.y), most(high.z)}};
}

/// Parts two or more entries across the longest side of their centres' bounds, and counts the first part.
std::size_t BoundsTree::split(std::span<Entry> entries, bool evenly) {
    Vector3<float> low = entries[0].centre;
    Vector3<float> high = low;
    for (const auto& [centre, item] : entries) {
        low = {std::min(low.x, centre.x), std::min(low.y, centre.y), std::min(low.z, centre.z)};
        high = {std::max(high.x, centre.x), std::max(high.y, centre.y), std::max(high.z, centre.z)};
    }
    const Vector3<float> size = high - low;
    const int across = size.y > size.x ? 1 : 0;
    const int axis = size.z > size[across] ? 2 : across;

    if (!evenly) {
        // Not std::partition: its order differs between libraries, and it branches on every entry.
        const float middle = low[axis] * 0.5F + high[axis] * 0.5F;
        std::size_t count = 0;
        for (Entry& entry : entries) {
            const bool below = entry.centre[axis] < middle;
            std::swap(entry, entries[count]);
            count += below ? 1 : 0;
        }
        if (count > 0 && count < entries.size())
            return count;
    }
    std::ranges::sort(entries, [axis](const Entry& a, const Entry& b) {
        return std::tie(a.centre[axis], a.item) < std::tie(b.centre[axis], b.item);
    });
    return entries.size() / 2;
}

Index BoundsTree::addNode(std::span<Entry> entries, int depth) {
    const Index index = countOf(nodes_);
    nodes_.emplace_back();
    if (entries.size() <= width) {
        for (std::size_t lane = 0; lane < entries.size(); ++lane)
            nodes_[index].children[lane] = itemFlag | entries[lane].item;
        return index;
    }

    std::array<std::span<Entry>, width> parts{entries};
    for (int count = 1; count < width; ++count) {
        auto& fullest = *std::ranges::max_element(
            parts, [](const auto& a, const auto& b) { return a.size() < b.size(); });
        const std::size_t first = split(fullest, depth >= unevenDepth);
        parts[count] = fullest.subspan(first);
        fullest = fullest.first(first);
    }
    for (int lane = 0; lane < width; ++lane) {
        const std::span<Entry> part = parts[lane];
        const Index child = part.size() == 1 ? itemFlag | part[0].item : addNode(part, depth + 1);
        nodes_[index].children[lane] = child;
    }
    return index;
}

Vec3 BoundsTree::slownessOf(const Vec3& direction) {
    constexpr double least = 1e-200;
    const auto reciprocal = [](double x) { return 1 / (abs(x) < least ? least : x); };
    return {reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z)};
}

int BoundsTree::arrivalsAt(const Node& node, const Vec3& origin, const Vec3& slowness, double reach,
                           Arrival* arrivals) {
    // The ray is not rounded as the bounds were, so they are given back what they may have lost.
    const auto slack = [](double side) {
        return abs(side) < std::numeric_limits<float>::max() ? abs(side) * 0x1p-22 + 1e-30 : infinity;
    };
    int count = 0;
    for (int lane = 0; lane < width; ++lane) {
        if (node.children[lane] == noIndex)
            continue;
        double enter = 0;
        double leave = reach;
        const auto clip = [&](double low, double high, double start, double perMetre) {
            const double atLow = (low - slack(low) - start) * perMetre;
            const double atHigh = (high + slack(high) - start) * perMetre;
            enter = max(enter, min(atLow, atHigh));
            leave = min(leave, max(atLow, atHigh));
        };
        clip(node.low.x[lane], node.high.x[lane], origin.x, slowness.x);
        clip(node.low.y[lane], node.high.y[lane], origin.y, slowness.y);
        clip(node.low.z[lane], node.high.z[lane], origin.z, slowness.z);
        if (enter > leave)
            continue;
        int place = count++;
        for (; place > 0 && arrivals[place - 1].t < enter; --place)
            arrivals[place] = arrivals[place - 1];
        arrivals[place] = {enter, node.children[lane]};
    }
    return count;
}

} // namespace ferretsim

#include "model/order.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

/// The grid is the same for every level, so a body's place in the order owes nothing to the others. It
/// repeats every 8 km, which costs at most some locality.
constexpr double cellsPerMetre = 128;
constexpr unsigned bitsPerAxis = 20;

/// Counted so that the origin is in the middle of the grid.
std::uint64_t cellAlong(double coordinate) {
    const double cell = std::floor(min(max(coordinate * cellsPerMetre, -0x1p62), 0x1p62));
    constexpr std::uint64_t cells = std::uint64_t{1} << bitsPerAxis;
    return (static_cast<std::uint64_t>(static_cast<std::int64_t>(cell)) + cells / 2) % cells;
}

/// Moves bit i to bit 3·i.
std::uint64_t everyThirdBit(std::uint64_t bits) {
    bits = (bits | bits << 32U) & 0x001f00000000ffffU;
    bits = (bits | bits << 16U) & 0x001f0000ff0000ffU;
    bits = (bits | bits << 8U) & 0x100f00f00f00f00fU;
    bits = (bits | bits << 4U) & 0x10c30c30c30c30c3U;
    return (bits | bits << 2U) & 0x1249249249249249U;
}

/// The kind of motion, then the place along the Z-order curve.
std::uint64_t orderKey(Motion motion, const Vec3& position) {
    return static_cast<std::uint64_t>(motion) << (3 * bitsPerAxis) |
           everyThirdBit(cellAlong(position.y)) << 2U | everyThirdBit(cellAlong(position.z)) << 1U |
           everyThirdBit(cellAlong(position.x));
}

struct RankedBody {
    std::uint64_t key = 0;
    Index listed = 0;
    Index entry = 0;
};

/// Adds an entry's bodies, which start at `first` in the level's order, to the group that they belong to.
void noteGroup(const BodySpec& entry, Index first, std::vector<BodyGroup>& groups) {
    if (entry.repeat) {
        groups.push_back({entry.name, first, copyCount(entry)});
    } else if (entry.copyOf) {
        if (groups.empty() || groups.back().name != *entry.copyOf)
            groups.push_back({*entry.copyOf, first, 0});
        ++groups.back().count;
    }
}

Index addBody(std::string name, Index entry, Model& model) {
    model.bodyNames.push_back(std::move(name));
    model.bodyEntries.push_back(entry);
    return countOf(model.bodyEntries) - 1;
}

/// For the body just added. Its proxies follow it, under its name, which is what a message should give.
void numberSoftBody(SoftBody& soft, Model& model) {
    soft.body = countOf(model.bodyEntries) - 1;
    for (SoftRegion& region : soft.regions)
        region.proxy = addBody(model.bodyNames[soft.body], noIndex, model);
    model.dynamicCount += 1 + countOf(soft.regions);
}

} // namespace

Motion motionOf(const BodySpec& entry) {
    const BodyType type = typeOf(entry);
    return type == BodyType::Dynamic     ? Motion::Dynamic
           : type == BodyType::Kinematic ? Motion::Kinematic
                                         : Motion::Static;
}

void orderBodies(const Level& level, Model& model) {
    Index total = 0;
    model.dynamicCount = 0;
    model.groups.clear();
    for (const BodySpec& entry : level.bodies) {
        noteGroup(entry, total, model.groups);
        total += copyCount(entry);
        model.dynamicCount += motionOf(entry) == Motion::Dynamic ? copyCount(entry) : 0;
    }
    total += countOf(level.softBodies);

    std::vector<RankedBody> ranked;
    std::vector<std::string> names;
    ranked.reserve(total);
    names.reserve(total);
    for (Index i = 0; i < countOf(level.bodies); ++i) {
        const BodySpec& entry = level.bodies[i];
        const Motion motion = motionOf(entry);
        for (Index copy = 0, copies = copyCount(entry); copy < copies; ++copy) {
            ranked.push_back({orderKey(motion, copyPosition(entry, copy)), countOf(ranked), i});
            names.push_back(copyName(entry, copy));
        }
    }
    for (Index i = 0; i < countOf(level.softBodies); ++i) {
        const SoftBodySpec& entry = level.softBodies[i];
        ranked.push_back(
            {orderKey(Motion::Dynamic, entry.position), countOf(ranked), countOf(level.bodies) + i});
        names.push_back(entry.name);
    }
    std::ranges::sort(ranked, [&](const RankedBody& a, const RankedBody& b) {
        return a.key != b.key ? a.key < b.key : names[a.listed] < names[b.listed];
    });

    model.bodyNames.clear();
    model.bodyEntries.clear();
    model.bodyNames.reserve(total);
    model.bodyEntries.reserve(total);
    model.listedBodies.resize(total);
    for (const RankedBody& body : ranked) {
        model.listedBodies[body.listed] = addBody(std::move(names[body.listed]), body.entry, model);
        if (body.entry >= countOf(level.bodies))
            numberSoftBody(model.softBodies[body.entry - countOf(level.bodies)], model);
    }
}

} // namespace ferretsim

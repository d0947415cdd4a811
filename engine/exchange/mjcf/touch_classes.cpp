#include "exchange/mjcf/touch_classes.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// All that decides what a geom touches.
struct TouchRule {
    int type = 0;
    int affinity = 0;
    bool isDynamic = false;
    Index pairedGeom = noIndex; ///< itself, if a pair names it

    auto operator<=>(const TouchRule&) const = default;
};

/// Warns if it was meant to collide.
bool hasShapeInLevel(const TreeGeom& geom, const TouchRule& rule) {
    const GeomType type = geom.attributes.type;
    if (type == GeomType::Plane && rule.isDynamic)
        geom.element.refuse("a plane has no end, so its body cannot have a joint");
    if (rule.type == 0 && rule.affinity == 0 && rule.pairedGeom == noIndex)
        return false;
    const bool isLost = type == GeomType::Sdf || (type == GeomType::HeightField && rule.isDynamic);
    if (isLost)
        geom.element.warn(std::string(type == GeomType::Sdf ? "an SDF" : "a height field that moves") +
                          " is not carried over, so it touches nothing");
    return !isLost;
}

/// Covers the pairs of pieces that must not touch with few groups.
class GroupFinder {
public:
    using Table = std::vector<std::vector<bool>>;

    GroupFinder(const Table& touches, const std::vector<bool>& areDynamic,
                std::vector<std::vector<Index>> members, const Element& root)
        : touches_(touches), pending_(touches), members_(std::move(members)), root_(root) {
        for (std::size_t a = 0; a < touches.size(); ++a)
            for (std::size_t b = 0; b < touches.size(); ++b)
                pending_[a][b] = !touches[a][b] && (areDynamic[a] || areDynamic[b]);
    }

    std::vector<std::vector<Index>> run() && {
        for (Index a = 0; a < countOf(members_); ++a) {
            for (Index b = a; b < countOf(members_); ++b) {
                if (!pending_[a][b] || (a == b && members_[a].size() < 2))
                    continue;
                if (isInert(a) && isInert(b))
                    addClique(a, b);
                else
                    addAcross(a, b);
            }
        }
        return std::move(groups_);
    }

private:
    /// Whether no two of its members touch.
    [[nodiscard]] bool isInert(Index touchClass) const {
        return !touches_[touchClass][touchClass] || members_[touchClass].size() < 2;
    }

    void addGroup(std::vector<Index> pieces) {
        root_.spend(pieces.size() + 4);
        std::ranges::sort(pieces);
        groups_.push_back(std::move(pieces));
    }

    void addClique(Index a, Index b) {
        std::set<Index> clique{a, b};
        for (Index other = 0; other < countOf(members_); ++other)
            if (isInert(other) &&
                std::ranges::all_of(clique, [&](Index each) { return !touches_[each][other]; }))
                clique.insert(other);
        root_.spend(members_.size() + clique.size() * clique.size() / 8);
        std::vector<Index> pieces;
        for (const Index each : clique) {
            pieces.insert(pieces.end(), members_[each].begin(), members_[each].end());
            for (const Index other : clique)
                pending_[each][other] = false;
        }
        addGroup(std::move(pieces));
    }

    /// The members of a class that touch each other cannot share a group.
    [[nodiscard]] std::vector<std::vector<Index>> blocksOf(Index touchClass) const {
        if (isInert(touchClass))
            return {members_[touchClass]};
        std::vector<std::vector<Index>> blocks;
        for (const Index piece : members_[touchClass])
            blocks.push_back({piece});
        return blocks;
    }

    void addAcross(Index a, Index b) {
        const std::vector<std::vector<Index>> others = blocksOf(b);
        for (const std::vector<Index>& block : blocksOf(a)) {
            for (std::vector<Index> pieces : others) {
                pieces.insert(pieces.end(), block.begin(), block.end());
                addGroup(std::move(pieces));
            }
        }
    }

    const Table& touches_;
    Table pending_; ///< the pairs of classes that have yet to be kept apart
    std::vector<std::vector<Index>> members_;
    const Element& root_;
    std::vector<std::vector<Index>> groups_;
};

} // namespace

TouchClasses::TouchClasses(const Tree& tree, const Links& links, std::span<const GeomPair> pairs)
    : root_(tree.source.root), ofGeoms_(tree.geoms.size(), noIndex) {
    std::set<std::pair<Index, Index>> paired;
    std::set<Index> inPairs;
    for (const GeomPair& pair : pairs) {
        paired.insert({{pair.geoms[0], pair.geoms[1]}, {pair.geoms[1], pair.geoms[0]}});
        inPairs.insert(pair.geoms.begin(), pair.geoms.end());
    }
    std::map<TouchRule, std::vector<Index>> geomsOfRules;
    for (Index index = 0; index < countOf(tree.geoms) && tree.options.contacts; ++index) {
        const TreeGeom& geom = tree.geoms[index];
        const TouchRule rule{geom.attributes.contactType, geom.attributes.contactAffinity,
                             links.holding(geom.body).isDynamic(), inPairs.contains(index) ? index : noIndex};
        if (hasShapeInLevel(geom, rule))
            geomsOfRules[rule].push_back(index);
    }
    root_.spend(geomsOfRules.size() * geomsOfRules.size());
    const auto meet = [&](const TouchRule& a, const TouchRule& b) {
        return (a.isDynamic || b.isDynamic) && (((a.type & b.affinity) | (b.type & a.affinity)) != 0 ||
                                                paired.contains({a.pairedGeom, b.pairedGeom}));
    };

    std::map<std::pair<bool, std::vector<bool>>, Index> classes;
    std::vector<TouchRule> examples;
    for (const auto& [rule, geoms] : geomsOfRules) {
        std::vector<bool> row;
        row.reserve(geomsOfRules.size());
        for (const auto& other : geomsOfRules)
            row.push_back(meet(rule, other.first));
        if (((rule.type | rule.affinity) & 1) == 0 && std::ranges::count(row, true) == 0)
            continue;
        const auto [found, isNew] = classes.try_emplace({rule.isDynamic, std::move(row)}, countOf(examples));
        if (isNew)
            examples.push_back(rule);
        for (const Index geom : geoms)
            ofGeoms_[geom] = found->second;
    }
    for (const TouchRule& rule : examples) {
        areDynamic_.push_back(rule.isDynamic);
        touches_.emplace_back();
        for (const TouchRule& other : examples)
            touches_.back().push_back(meet(rule, other));
    }
}

std::vector<std::vector<Index>> TouchClasses::groupsThatPass(std::span<const Index> classOfPiece) const {
    std::vector<std::vector<Index>> members(touches_.size());
    for (Index piece = 0; piece < countOf(classOfPiece); ++piece)
        if (classOfPiece[piece] != noIndex)
            members[classOfPiece[piece]].push_back(piece);
    return GroupFinder(touches_, areDynamic_, std::move(members), root_).run();
}

} // namespace ferretsim::mjcf

#include "exchange/mjcf/contacts.hpp"

#include "exchange/mjcf/touch_classes.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

std::vector<GeomPair> pairsOf(const Tree& tree) {
    std::vector<GeomPair> pairs;
    for (const Source* source : tree.source.family()) {
        for (const Element& element : source->entries("contact")) {
            if (element.tag() != "pair")
                continue;
            Grip grip = source->classes.of(element).pair;
            grip.read(element);
            static_cast<void>(element.required("geom2"));
            for (const Referrer& copy : tree.referrers(*source, element, tree.geomNames, "geom1", "geom2"))
                pairs.push_back({element, copy.targets, grip});
        }
    }
    return pairs;
}

class ContactSorter {
public:
    ContactSorter(const Tree& tree, const Links& links, Contacts& result)
        : tree_(tree), links_(links), result_(result), classes_(tree, links, result.pairs),
          excluded_(tree.bodies.size()) {}

    void run() {
        readExclusions();
        cutPieces();
        result_.passThrough = classes_.groupsThatPass(classOfPiece_);
        separateNeighbours();
        separateExcluded();
        checkPairs();
    }

private:
    /// MuJoCo lets nothing touch its own link or its parent, unless that is fixed in the world.
    [[nodiscard]] bool areNeighbours(Index linkA, Index linkB) const {
        const auto [first, second] = std::minmax(linkA, linkB);
        return first == second || (tree_.options.filtersParents && links_.all[second].parent == first &&
                                   links_.all[first].isDynamic());
    }

    [[nodiscard]] std::set<Index> classesOn(Index body) const {
        std::set<Index> all;
        for (const Index geom : tree_.bodies[body].geoms)
            all.insert(classes_.of(geom));
        return all;
    }

    /// Keeps only those that change something, since each may cost a piece.
    void exclude(Index a, Index b, const Element& element) {
        element.spend(tree_.bodies[a].geoms.size() + tree_.bodies[b].geoms.size());
        if (areNeighbours(links_.ofBody[a], links_.ofBody[b]))
            return;
        const std::set<Index> ofB = classesOn(b);
        for (const Index own : classesOn(a)) {
            if (std::ranges::any_of(ofB, [&](Index other) { return classes_.touch(own, other); })) {
                excluded_[a].insert(b);
                excluded_[b].insert(a);
            }
        }
    }

    void readExclusions() {
        for (const Source* source : tree_.source.family()) {
            for (const Element& element : source->entries("contact")) {
                if (element.tag() == "pair")
                    continue;
                if (element.tag() != "exclude" || !element.has("body2"))
                    element.refuse("expected a <pair>, or an <exclude> with body1 and body2");
                for (const Referrer& copy :
                     tree_.referrers(*source, element, tree_.bodyNames, "body1", "body2"))
                    exclude(copy.targets[0], copy.targets[1], element);
            }
        }
    }

    Index addPiece(Index link, Index body, Index touchClass) {
        std::vector<Index>& ofLink = result_.piecesOfLinks[link];
        result_.pieces.push_back({link, ofLink.empty() ? links_.all[link].body : body, {}});
        classOfPiece_.push_back(touchClass);
        return ofLink.emplace_back(countOf(result_.pieces) - 1);
    }

    void cutLink(Index link, std::span<const Index> bodies) {
        std::map<std::set<Index>, std::map<Index, Index>> pieces; // by exclusions, and then by class
        for (const Index body : bodies) {
            std::map<Index, Index>& alike = pieces[excluded_[body]];
            for (const Index geom : tree_.bodies[body].geoms) {
                if (classes_.of(geom) == noIndex)
                    continue;
                const auto [found, isNew] = alike.try_emplace(classes_.of(geom));
                if (isNew || link == 0)
                    found->second = addPiece(link, body, classes_.of(geom));
                result_.pieces[found->second].geoms.push_back(geom);
                piecesOfBodies_[body].insert(found->second);
            }
        }
        if (result_.piecesOfLinks[link].empty() && links_.all[link].mobility != Mobility::Static)
            addPiece(link, links_.all[link].body, noIndex);
    }

    void cutPieces() {
        std::vector<std::vector<Index>> bodiesOfLinks(links_.all.size());
        for (Index body = 0; body < countOf(tree_.bodies); ++body)
            bodiesOfLinks[links_.ofBody[body]].push_back(body);
        result_.piecesOfLinks.resize(links_.all.size());
        piecesOfBodies_.resize(tree_.bodies.size());
        for (Index link = 0; link < countOf(links_.all); ++link)
            cutLink(link, bodiesOfLinks[link]);
    }

    /// Unless their classes keep them apart already. The pieces on each side are of one link.
    void separate(const auto& some, const auto& others, const Element& element) {
        element.spend(some.size() * others.size());
        const bool wouldTouch = std::ranges::any_of(some, [&](Index a) {
            return std::ranges::any_of(others, [&](Index b) {
                return a != b && classes_.touch(classOfPiece_[a], classOfPiece_[b]);
            });
        });
        if (!wouldTouch)
            return;
        std::set<Index> group(some.begin(), some.end());
        group.insert(others.begin(), others.end());
        std::vector<Index> members(group.begin(), group.end());
        result_.passThrough.push_back(std::move(members));
    }

    void separateNeighbours() {
        for (Index index = 1; index < countOf(links_.all); ++index) {
            const Link& link = links_.all[index];
            const TreeBody& body = tree_.bodies[link.body];
            const std::vector<Index>& own = result_.piecesOfLinks[index];
            const std::vector<Index>& above = result_.piecesOfLinks[link.parent];
            if (own.size() > 2)
                separate(own, own, body.element);
            if (areNeighbours(index, link.parent) &&
                (body.joints.size() > 1 || own.size() + above.size() > 2))
                separate(own, above, body.element);
        }
    }

    void separateExcluded() {
        for (Index body = 0; body < countOf(excluded_); ++body)
            for (const Index other : excluded_[body])
                if (body < other)
                    separate(piecesOfBodies_[body], piecesOfBodies_[other], tree_.bodies[other].element);
    }

    void checkPairs() const {
        for (const GeomPair& pair : result_.pairs) {
            const Index a = tree_.geoms[pair.geoms[0]].body;
            const Index b = tree_.geoms[pair.geoms[1]].body;
            if (links_.ofBody[a] != links_.ofBody[b] &&
                (areNeighbours(links_.ofBody[a], links_.ofBody[b]) || excluded_[a].contains(b)))
                pair.element.warn("a pair between a body and its parent, or between bodies that are "
                                  "excluded, is not carried over");
        }
    }

    const Tree& tree_;
    const Links& links_;
    Contacts& result_;
    TouchClasses classes_;
    std::vector<std::set<Index>> excluded_; ///< for each body
    std::vector<std::set<Index>> piecesOfBodies_;
    std::vector<Index> classOfPiece_;
};

} // namespace

Contacts::Contacts(const Tree& tree, const Links& links) : pairs(pairsOf(tree)) {
    if (!tree.options.contacts)
        pairs.clear();
    ContactSorter(tree, links, *this).run();
}

} // namespace ferretsim::mjcf

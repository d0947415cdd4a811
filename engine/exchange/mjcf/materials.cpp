#include "exchange/mjcf/materials.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// A material can have no more, though a pair can.
constexpr double mostMaterialFriction = 2;

struct Surface {
    Grip grip;
    Element element;
    Index pairedGeom = noIndex;
    Index lonePiece = noIndex; ///< the only one that has it, if there is but one
    bool isDynamic = false;
    bool decidesPair = false;   ///< in some pair, the greater friction is the right one
    bool isInException = false; ///< and in some it is not

    [[nodiscard]] bool isPlain() const {
        return grip.dimensions > 1 && grip.priority == 0 && grip.friction <= mostMaterialFriction &&
               pairedGeom == noIndex;
    }
};

/// Includes share materials by name, so the name tells all that decides its values.
std::string nameOfSurface(const Grip& grip) {
    std::string name = "friction_" + numberText(grip.friction);
    std::ranges::replace(name, '.', 'p');
    return name + (grip.dimensions == 1 ? "_condim1" : "") +
           (grip.priority != 0 ? "_priority" + std::to_string(grip.priority) : "");
}

double slidingFrictionOf(const Grip& grip) {
    return grip.dimensions == 1 ? 0 : grip.friction;
}

/// MuJoCo's rule: that of the higher priority, or else the greater friction and the greater condim.
double frictionBetween(const Grip& a, const Grip& b) {
    if (a.priority != b.priority)
        return slidingFrictionOf(a.priority > b.priority ? a : b);
    return a.dimensions == 1 && b.dimensions == 1 ? 0 : max(a.friction, b.friction);
}

void warnOfTurningFriction(const Grip& grip) {
    if (grip.dimensions > 3)
        grip.dimensionsAt.warn(
            std::string(grip.dimensions == 4 ? "the torsional friction of condim 4"
                                             : "the torsional and rolling friction of condim 6") +
            R"( is not carried over; a material's "pivotFriction" and "rollingFriction" are the nearest)");
}

void setFriction(Written& object, double friction) {
    object.set("friction", friction).set("kineticFriction", friction);
}

class Surfaces {
public:
    Surfaces(const Tree& tree, const Links& links, const Contacts& contacts) : names(tree.geoms.size()) {
        std::set<Index> paired;
        for (const GeomPair& pair : contacts.pairs) {
            warnOfTurningFriction(pair.grip);
            const auto [a, b] = pair.geoms;
            if (slidingFrictionOf(pair.grip) !=
                frictionBetween(tree.geoms[a].attributes.grip, tree.geoms[b].attributes.grip)) {
                paired.insert({a, b});
                givenFrictions_[std::minmax(a, b)] = slidingFrictionOf(pair.grip);
            }
        }
        for (Index piece = 0; piece < countOf(contacts.pieces); ++piece) {
            for (const Index index : contacts.pieces[piece].geoms) {
                const TreeGeom& geom = tree.geoms[index];
                const Grip& grip = geom.attributes.grip;
                warnOfTurningFriction(grip);
                const bool isPaired = paired.contains(index);
                names[index] = nameOfSurface(grip) + (isPaired ? "_of_" + geom.name : "");
                Surface& surface = all_.try_emplace(names[index], Surface{grip, geom.element,
                                                                          isPaired ? index : noIndex, piece})
                                       .first->second;
                surface.lonePiece = surface.lonePiece == piece ? piece : noIndex;
                surface.isDynamic = surface.isDynamic || links.holding(geom.body).isDynamic();
            }
        }
    }

    void write(Written& level) {
        Written pairs = exceptions();
        Written materials = Written::object();
        for (const auto& [name, surface] : all_) {
            Written material = Written::object(surface.element.place());
            if (surface.decidesPair || !surface.isInException)
                setFriction(material, min(surface.grip.friction, mostMaterialFriction));
            else
                material.set("description", "Its friction is in materialPairs.");
            materials.set(name, std::move(material));
        }
        if (!all_.empty())
            level.set("combine", Written::object().set("friction", "max"));
        level.set("materials", std::move(materials)).set("materialPairs", std::move(pairs));
    }

    std::vector<std::string> names; ///< for each geom

private:
    using Entry = std::pair<const std::string, Surface>;

    Written exceptions() {
        Written pairs = Written::list();
        // Many materials mostly come of a friction drawn for each geom, and then no two need be compared.
        if (std::ranges::all_of(all_, [](const Entry& entry) { return entry.second.isPlain(); }))
            return pairs;
        for (auto own = all_.begin(); own != all_.end(); ++own) {
            own->second.element.spend(all_.size());
            for (auto other = own; other != all_.end(); ++other)
                compare(*own, *other, pairs);
        }
        return pairs;
    }

    static bool canMeet(const Surface& a, const Surface& b) {
        return (a.isDynamic || b.isDynamic) && (a.lonePiece == noIndex || a.lonePiece != b.lonePiece);
    }

    void compare(Entry& first, Entry& second, Written& pairs) const {
        Surface& a = first.second;
        Surface& b = second.second;
        if (!canMeet(a, b))
            return;
        const auto given = givenFrictions_.find(std::minmax(a.pairedGeom, b.pairedGeom));
        const double wanted =
            given != givenFrictions_.end() ? given->second : frictionBetween(a.grip, b.grip);
        if (wanted == min(max(a.grip.friction, b.grip.friction), mostMaterialFriction)) {
            a.decidesPair = b.decidesPair = true;
            return;
        }
        a.element.spend(6);
        a.isInException = b.isInException = true;
        Written pair = Written::object(a.element.place());
        setFriction(pair.set("between", Written::listOf(std::array{first.first, second.first})), wanted);
        pairs.add(std::move(pair));
    }

    std::map<std::string, Surface> all_;
    std::map<std::pair<Index, Index>, double> givenFrictions_;
};

} // namespace

std::vector<std::string> writeMaterials(const Tree& tree, const Links& links, const Contacts& contacts,
                                        Written& level) {
    Surfaces surfaces(tree, links, contacts);
    surfaces.write(level);
    return std::move(surfaces.names);
}

} // namespace ferretsim::mjcf

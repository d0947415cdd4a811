#include "exchange/mjcf/tree.hpp"

#include "exchange/mjcf/extent.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// What an element takes from those around it.
struct Surroundings {
    const Source* source = nullptr;
    const DefaultClass* defaults = nullptr;
    std::shared_ptr<const Affixes> affixes;
    Index body = 0;
    Pose frame; ///< in that body
};

MassProperties inertialOf(const Element& element, const Surroundings& around) {
    element.warnOfOtherAttributes("pos quat axisangle xyaxes zaxis euler mass diaginertia fullinertia");
    const Pose pose = around.frame * poseIn(element, around.source->compiler);
    double mass = 0;
    if (!element.read("mass", mass))
        element.refuse(R"("mass" is missing)");
    PrincipalInertia principal;
    element.read("diaginertia", principal.moments);
    if (std::array<double, 6> i{}; element.read("fullinertia", i, 6))
        principal = principalOf({i[0], i[1], i[2], i[3], i[4], i[5]});
    if (mass < 0 || smallest(principal.moments) < 0)
        element.refuse("a mass or a principal moment of inertia cannot be negative");
    return {mass, pose.position, fromPrincipal(axesOf(pose.rotation * principal.axes), principal.moments)};
}

Vec3 sizeOf(const GeomAttributes& geom, const Element& element) {
    using enum GeomType;
    Vec3 size{geom.figure.size[0], geom.figure.size[1], geom.figure.size[2]};
    const bool hasThreeSizes = geom.type == Box || geom.type == Ellipsoid;
    const bool hasTwoSizes = geom.type == Capsule || geom.type == Cylinder;
    if (const auto& ends = geom.figure.fromTo) {
        if (!hasThreeSizes && !hasTwoSizes)
            element.refuse("fromto needs a capsule, a cylinder, a box or an ellipsoid");
        const double half =
            length(Vec3{(*ends)[0] - (*ends)[3], (*ends)[1] - (*ends)[4], (*ends)[2] - (*ends)[5]}) / 2;
        size = hasThreeSizes ? Vec3{size.x, size.x, half} : Vec3{size.x, half, 0};
    }
    const int needed = hasThreeSizes ? 3 : hasTwoSizes ? 2 : geom.type == Sphere ? 1 : 0;
    for (int i = 0; i < needed && geom.mesh.empty(); ++i)
        if (size[i] <= 0)
            element.refuse(fmt::format("expected {} above 0 in size",
                                       needed == 1 ? "a number" : std::to_string(needed) + " numbers"));
    return size;
}

class TreeReader {
public:
    explicit TreeReader(Tree& tree) : tree_(tree) {}

    void readChildren(const Element& parent, const Surroundings& around) {
        for (const Element& element : parent.children()) {
            const std::string_view tag = element.tag();
            if (tag == "body")
                readBody(element, around);
            else if (tag == "geom")
                readGeom(element, around);
            else if (tag == "joint" || tag == "freejoint")
                readJoint(element, around);
            else if (tag == "site")
                readSite(element, around);
            else if (tag == "inertial")
                tree_.bodies[around.body].inertial = inertialOf(element, around);
            else if (tag == "frame")
                readChildren(element, inside(element, around));
            else if (tag == "replicate")
                readCopies(element, around);
            else if (tag == "attach")
                readAttached(element, around);
            else if (tag != "camera" && tag != "light")
                element.warn("this is not carried over, so the level is without it");
        }
    }

private:
    static Surroundings inside(const Element& element, Surroundings around) {
        around.defaults = &around.source->classes.of(element, "childclass", around.defaults);
        around.frame = around.frame * poseIn(element, around.source->compiler);
        return around;
    }

    static const DefaultClass& classOf(const Element& element, const Surroundings& around) {
        return around.source->classes.of(element, "class", around.defaults);
    }

    template <class Item>
    static Item& add(std::vector<Item>& items, Directory& directory, const Element& element,
                     const Surroundings& around) {
        TreeItem& item = items.emplace_back();
        item = {element, around.source, around.affixes->around(element.text("name")), around.body};
        directory.add(item, countOf(items) - 1, around.affixes);
        return items.back();
    }

    void readBody(const Element& element, const Surroundings& around) {
        element.warnOfOtherAttributes(
            "name childclass pos quat axisangle xyaxes zaxis euler mocap gravcomp sleep user");
        Surroundings within = inside(element, around);
        within.body = countOf(tree_.bodies);
        TreeBody& body = add(tree_.bodies, tree_.bodyNames, element, around);
        body.pose = tree_.bodies[around.body].pose * std::exchange(within.frame, {});
        body.pose.rotation = normalized(body.pose.rotation);
        element.read("mocap", body.isMocap);
        element.read("gravcomp", body.gravityCompensation);
        readChildren(element, within);
    }

    void readGeom(const Element& element, const Surroundings& around) {
        tree_.bodies[around.body].geoms.push_back(countOf(tree_.geoms));
        TreeGeom& geom = add(tree_.geoms, tree_.geomNames, element, around);
        geom.attributes = classOf(element, around).geom;
        geom.attributes.read(element, around.source->compiler);
        geom.size = sizeOf(geom.attributes, element);
        geom.pose = around.frame * geom.attributes.figure.pose(element);
    }

    void readJoint(const Element& element, const Surroundings& around) {
        if (around.body == 0)
            element.refuse("the world cannot move, so a joint must be in a <body>");
        tree_.bodies[around.body].joints.push_back(countOf(tree_.joints));
        TreeJoint& joint = add(tree_.joints, tree_.jointNames, element, around);
        JointAttributes& own = joint.attributes;
        if (element.tag() == "freejoint") {
            own.type = JointType::Free;
            return;
        }
        own = classOf(element, around).joint;
        own.read(element);
        if (own.type == JointType::Free) {
            own.position = {};
            return;
        }
        own.position = around.frame * own.position;
        own.axis = own.type == JointType::Ball
                       ? Vec3{0, 0, 1}
                       : rotate(around.frame.rotation, directionOf(own.axis, element, "axis"));
        joint.range = own.range.resolve(element, "range");
        if (own.type != JointType::Slide)
            for (double* angle : {&joint.range.low, &joint.range.high, &own.reference, &own.springReference})
                *angle = around.source->compiler.radians(*angle);
    }

    void readSite(const Element& element, const Surroundings& around) {
        Figure figure = classOf(element, around).site;
        figure.read(element, around.source->compiler);
        add(tree_.sites, tree_.siteNames, element, around).pose = around.frame * figure.pose(element);
    }

    // Each copy is turned by a multiple of the angles, and the offset to the next is in its own frame.
    void readCopies(const Element& element, const Surroundings& around) {
        const int count = copiesIn(element);
        Vec3 offset;
        Vec3 angles;
        element.read("offset", offset);
        element.read("euler", angles);
        Surroundings within = around;
        within.defaults = &around.source->classes.of(element, "childclass", around.defaults);
        Pose pose;
        for (int copy = 0; copy < count; ++copy) {
            pose.rotation = around.source->compiler.turnOfEuler(angles * static_cast<double>(copy));
            within.frame = around.frame * pose;
            within.affixes = std::make_shared<const Affixes>(Affixes{
                around.affixes->prefix, fmt::format("{}{:0{}}{}", element.text("sep"), copy,
                                                    std::to_string(count).size(), around.affixes->suffix)});
            readChildren(element, within);
            pose.position = pose * offset;
        }
    }

    void readAttached(const Element& element, Surroundings around) {
        around.source = &around.source->attached(element);
        around.defaults = &around.source->classes.main();
        around.affixes = std::make_shared<const Affixes>(
            Affixes{around.affixes->prefix + std::string(element.text("prefix")), around.affixes->suffix});
        bool isFound = !element.has("body");
        for (const Element& world : around.source->root.children("worldbody")) {
            if (element.has("body"))
                isFound = isFound || readBodyNamed(element.text("body"), world, around);
            else
                readChildren(world, around);
        }
        if (!isFound)
            element.refuse("that model has no body named " + inQuotes(element.text("body")));
    }

    bool readBodyNamed(std::string_view name, const Element& parent, Surroundings around) {
        around.defaults = &around.source->classes.of(parent, "childclass", around.defaults);
        for (const Element& element : parent.children()) {
            if (element.tag() == "body" && element.text("name") == name) {
                readBody(element, around);
                return true;
            }
            if (readBodyNamed(name, element, around))
                return true;
        }
        return false;
    }

    Tree& tree_;
};

} // namespace

std::string Affixes::around(std::string_view name) const {
    return name.empty() ? "" : prefix + std::string(name) + suffix;
}

void Directory::add(const TreeItem& item, Index index, const std::shared_ptr<const Affixes>& affixes) {
    if (item.name.empty())
        return;
    if (!named_.emplace(item.name, index).second)
        item.element.refuse(fmt::format("there is already a {} named {}", kind_, inQuotes(item.name)));
    copies_[{item.source, item.element.text("name")}].push_back(affixes);
}

Index Directory::find(std::string_view name, const Affixes& affixes) const {
    // Copies within copies have their own suffix first.
    for (std::string_view suffix = affixes.suffix;; suffix.remove_prefix(1)) {
        if (const auto found = named_.find(affixes.prefix + std::string(name) + std::string(suffix));
            found != named_.end())
            return found->second;
        if (suffix.empty())
            return name == "world" && kind_ == "body" ? 0 : noIndex;
    }
}

std::span<const std::shared_ptr<const Affixes>> Directory::copiesOf(const Source& source,
                                                                    std::string_view name) const {
    const auto found = copies_.find({&source, name});
    return found == copies_.end() ? std::span<const std::shared_ptr<const Affixes>>() : found->second;
}

std::string Directory::explainMissing(std::string_view name) const {
    return explainUnknown(kind_, name, named_);
}

Tree::Tree(const Source& outermost) : source(outermost), options(optionsOf(outermost.root)), bodies(1) {
    refuseVastTree(source);
    bodies.front().element = source.root;
    bodies.front().source = &source;
    const Surroundings world{&source, &source.classes.main(), std::make_shared<const Affixes>(), 0, {}};
    for (const Element& element : source.root.children("worldbody"))
        TreeReader(*this).readChildren(element, world);
}

std::vector<Referrer> Tree::referrers(const Source& owner, const Element& element, const Directory& directory,
                                      const char* first, const char* second) const {
    static const Affixes none;
    const std::array names{element.required(first), element.text(second)};
    std::vector<const Affixes*> copies;
    for (const std::string_view name : names) {
        if (const auto made = directory.copiesOf(owner, name); made.size() > copies.size()) {
            copies.clear();
            for (const auto& affixes : made)
                copies.push_back(affixes.get());
        }
    }
    if (copies.empty() && &owner == &source)
        copies.push_back(&none);

    std::vector<Referrer> all;
    for (const Affixes* affixes : copies) {
        // A name is looked for with each end of the suffix.
        element.spend(10 + (element.text("name").size() + affixes->prefix.size() + affixes->suffix.size()) *
                               (1 + affixes->suffix.size()) / 16);
        Referrer referrer{affixes};
        bool isWhole = true;
        for (std::size_t i = 0; i < names.size() && !names[i].empty(); ++i) {
            referrer.targets[i] = directory.find(names[i], *affixes);
            isWhole = isWhole && referrer.targets[i] != noIndex;
            // Of an attached model, the rest may have been left behind.
            if (!isWhole && &owner == &source)
                element.refuse(directory.explainMissing(names[i]));
        }
        if (isWhole)
            all.push_back(referrer);
    }
    return all;
}

} // namespace ferretsim::mjcf

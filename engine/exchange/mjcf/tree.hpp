// The bodies of a model and what they hold, with classes, frames, copies and attached models worked out.
// Axes are still the source's, and angles are radians.
#pragma once

#include "exchange/mjcf/source.hpp"
#include "geometry/mass.hpp"

namespace ferretsim::mjcf {

/// What <attach> and <replicate> put around the names within them.
struct Affixes {
    std::string prefix;
    std::string suffix;

    /// What has no name stays so.
    [[nodiscard]] std::string around(std::string_view name) const;
};

struct TreeItem {
    Element element;
    const Source* source = nullptr;
    std::string name; ///< may be empty
    Index body = 0;   ///< the one that holds it, which is a body's parent
};

struct TreeBody : TreeItem {
    Pose pose; ///< in the world
    std::optional<MassProperties> inertial;
    double gravityCompensation = 0;
    bool isMocap = false;
    std::vector<Index> joints;
    std::vector<Index> geoms;
};

// The poses, positions and axes of these are in their body's frame.

struct TreeGeom : TreeItem {
    GeomAttributes attributes;
    Pose pose;
    Vec3 size; ///< in MuJoCo's meaning for its type
};

struct TreeJoint : TreeItem {
    JointAttributes attributes;
    Interval range;
};

struct TreeSite : TreeItem {
    Pose pose;
};

/// Finds the items of one kind by name.
class Directory {
public:
    explicit Directory(std::string_view kind) : kind_(kind) {}

    void add(const TreeItem& item, Index index, const std::shared_ptr<const Affixes>& affixes);

    /// As a copy with those affixes means it: its own, or else one that all copies share.
    [[nodiscard]] Index find(std::string_view name, const Affixes& affixes) const;

    /// One for each copy of what was written under that name.
    [[nodiscard]] std::span<const std::shared_ptr<const Affixes>> copiesOf(const Source& source,
                                                                           std::string_view name) const;

    [[nodiscard]] std::string explainMissing(std::string_view name) const;

private:
    std::string_view kind_;
    std::map<std::string, Index> named_;
    std::map<std::pair<const Source*, std::string_view>, std::vector<std::shared_ptr<const Affixes>>> copies_;
};

/// One copy of an actuator, an equality or the like, which is copied along with what it names.
struct Referrer {
    const Affixes* affixes = nullptr;
    std::array<Index, 2> targets{noIndex, noIndex}; ///< noIndex for an attribute that is absent
};

struct Tree {
    explicit Tree(const Source& outermost);

    /// The copies of an element whose attributes `first` and, if it has it, `second` name items of a
    /// directory.
    [[nodiscard]] std::vector<Referrer> referrers(const Source& owner, const Element& element,
                                                  const Directory& directory, const char* first,
                                                  const char* second = "") const;

    const Source& source;
    Options options;
    std::vector<TreeBody> bodies; ///< the world is first, and a parent comes before its children
    std::vector<TreeGeom> geoms;
    std::vector<TreeJoint> joints;
    std::vector<TreeSite> sites;
    Directory bodyNames{"body"};
    Directory geomNames{"geom"};
    Directory jointNames{"joint"};
    Directory siteNames{"site"};
};

} // namespace ferretsim::mjcf

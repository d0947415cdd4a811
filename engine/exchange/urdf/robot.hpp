// A robot's links, and the tree that its joints make of them.
#pragma once

#include "exchange/urdf/urdf_file.hpp"

namespace ferretsim::urdf {

/// URDF's six, and Bullet's ball.
enum class UrdfJointType : std::uint8_t {
    Fixed,
    Revolute,
    Continuous,
    Prismatic,
    Planar,
    Floating,
    Spherical
};

struct UrdfJoint {
    pugi::xml_node element;
    std::string name;
    UrdfJointType type = UrdfJointType::Fixed;
    Index parent = noIndex, child = noIndex; ///< links
    Vec3 axis{1, 0, 0};                      ///< unit, in the child's frame
    Index leader = noIndex;                  ///< the joint that it mimics

    [[nodiscard]] bool isHinge() const {
        return type == UrdfJointType::Revolute || type == UrdfJointType::Continuous;
    }
    [[nodiscard]] bool hasOneCoordinate() const { return isHinge() || type == UrdfJointType::Prismatic; }
};

struct UrdfLink {
    pugi::xml_node element;
    std::string name;
    Index joint = noIndex, parent = noIndex; ///< what it hangs from, unless it is a root
    Index weld = noIndex; ///< the first of the links that fixed joints make one rigid body with it
    Pose pose{};          ///< with every joint at 0, and Z up
    bool isStatic = false;
};

/// Links and joints are in the file's order.
struct UrdfRobot {
    std::vector<UrdfLink> links;
    std::vector<UrdfJoint> joints;
    std::vector<Index> parentsFirst; ///< all the links
};

/// Throws InputError.
UrdfRobot readRobot(const UrdfFile& file, bool fixedBase);

} // namespace ferretsim::urdf

// Writes a body for each link and a joint for each joint.
#include "exchange/urdf/masses.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim::urdf {
namespace {

void checkForMacros(const UrdfFile& file, std::string_view name) {
    const pugi::xml_node macro = file.root().find_node(
        [](pugi::xml_node node) { return std::string_view(node.name()).starts_with("xacro:"); });
    if (name.ends_with(".xacro") || (!macro.empty() && file.root().child("link").empty()))
        file.refuse(macro.empty() ? file.root() : macro, file.xacroAdvice());
    if (!macro.empty()) // which the readers pass over
        file.warn(macro, file.xacroAdvice());
}

/// Other programs' additions to URDF that change the motion. Those for sensors, controllers and looks do not.
void warnOfExtensions(const UrdfFile& file, bool selfCollide) {
    constexpr std::array<std::string_view, 9> ofRobot{"deformable",
                                                      "reduced_deformable",
                                                      "loop_joint",
                                                      "constraint",
                                                      "force_element",
                                                      "drake:joint",
                                                      "drake:linear_bushing_rpy",
                                                      "drake:ball_constraint",
                                                      "drake:collision_filter_group"};
    constexpr std::array<std::string_view, 11> ofGazebo{
        "mu1",   "mu2",  "fdir1",    "kp", "kd", "dampingFactor", "springStiffness", "springReference",
        "joint", "link", "collision"};
    const auto changesMotion = [&](pugi::xml_node child) {
        const std::string_view name = child.name();
        const bool isSwitch =
            name == "static" || name == "gravity" || name == "turnGravityOff" || name == "selfCollide";
        return isSwitch
                   ? child.text().as_bool() != (name == "gravity" || (name == "selfCollide" && selfCollide))
                   : std::ranges::count(ofGazebo, name) > 0;
    };
    for (const pugi::xml_node element : file.root().children()) {
        const std::string_view name = element.name();
        pugi::xml_node lost = std::ranges::count(ofRobot, name) > 0 ? element : pugi::xml_node();
        if (name == "gazebo")
            lost = element.find_child(changesMotion);
        if (name == "mujoco")
            lost = element.child("option");
        if (!lost.empty())
            file.warn(lost,
                      '<' + std::string(lost.name()) + "> is not part of URDF, and is left out" +
                          (lost == element ? "" : " with the rest of this <" + std::string(name) + '>'));
    }
}

Written inertiaEntries(const Sym3& tensor) {
    std::vector entries{tensor.xx, tensor.yy, tensor.zz, tensor.xy, tensor.xz, tensor.yz};
    const double size = smallest(Vec3{tensor.xx, tensor.yy, tensor.zz});
    for (double& entry : entries)
        entry = tidied(entry, size);
    if (Vec3{entries[3], entries[4], entries[5]} == Vec3{})
        entries.resize(3);
    return Written::listOf(entries);
}

/// A body needs a shape. This is the ball with the link's inertia, but no larger than one of water with its
/// mass.
Written standInShape(const MassProperties& own) {
    constexpr std::array radii{0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5}; // m
    constexpr double waterInUnitBall = 4189;                                          // kg
    const double meanMoment = (own.inertia.xx + own.inertia.yy + own.inertia.zz) / 3;
    double radius = radii.front();
    for (const double larger : radii)
        if (0.4 * own.mass * square(larger) <= meanMoment &&
            waterInUnitBall * square(larger) * larger <= own.mass)
            radius = larger;
    Written shape = Written::object();
    shape.set("type", "sphere").set("radius", radius);
    return shape;
}

void setShapes(Written& body, std::vector<UrdfCollision> collisions) {
    const UrdfCollision& first = collisions.front();
    if (collisions.size() == 1 && first.name.empty() && first.pose.position == Vec3{} &&
        first.pose.rotation.vector() == Vec3{}) {
        body.set("shape", std::move(collisions.front().shape));
        return;
    }
    Written parts = Written::list();
    for (UrdfCollision& collision : collisions) {
        if (!collision.name.empty())
            collision.shape.set("name", collision.name);
        parts.add(std::move(collision.shape.setPose(collision.pose)));
    }
    body.set("shapes", std::move(parts));
}

Written bodyOfLink(const UrdfFile& file, const UrdfLink& link, const MassProperties& own,
                   std::vector<UrdfCollision> collisions) {
    Written body = Written::object(file.placeOf(link.element));
    body.set("name", link.name);
    if (link.isStatic)
        body.set("type", "static");
    body.setPose(tidied(yUpFromZUp(link.pose)));
    if (own.mass > 0) {
        body.set("mass", tidied(own.mass, 0));
        // Left out, it would be that of the shapes.
        if (const Vec3 centre = tidied(own.centre); centre != Vec3{} || !collisions.empty())
            body.set("centerOfMass", centre);
        body.set("inertia", inertiaEntries(own.inertia));
    }
    body.set("material", contactMaterialOf(file, link, collisions));
    if (collisions.empty())
        body.set("shape", standInShape(own)).set("collide", false);
    else
        setShapes(body, std::move(collisions));
    return body;
}

/// Without self-collision that is all the links. With it, joints keep their two ends apart already, and to
/// that are added links that are welded together, and the nearest link above them that has a shape.
Written passThroughGroups(const UrdfRobot& robot, const std::vector<std::vector<UrdfCollision>>& collisions,
                          bool selfCollide) {
    const std::vector<UrdfLink>& links = robot.links;
    std::vector<Index> solidAbove(links.size(), noIndex);
    std::vector<std::vector<Index>> groups(selfCollide ? links.size() : 1);
    for (const Index i : robot.parentsFirst) {
        const UrdfLink& link = links[i];
        if (link.parent != noIndex && robot.joints[link.joint].type != UrdfJointType::Floating)
            solidAbove[i] = collisions[link.parent].empty() ? solidAbove[link.parent] : link.parent;
        if (selfCollide && link.weld == i && solidAbove[i] != noIndex)
            groups[i].push_back(solidAbove[i]);
        if (!collisions[i].empty())
            groups[selfCollide ? link.weld : 0].push_back(i);
    }
    Written all = Written::list();
    for (const std::vector<Index>& group : groups) {
        if (group.size() < 2 || (selfCollide && group.size() == 2 && links[group[1]].parent == group[0]))
            continue;
        Written names = Written::list();
        for (const Index link : group)
            names.add(links[link].name);
        all.add(std::move(Written::object().set("bodies", std::move(names))));
    }
    return all;
}

class JointWriter {
public:
    JointWriter(const UrdfFile& file, const UrdfRobot& robot, bool selfCollide)
        : file_(file), robot_(robot), selfCollide_(selfCollide) {
        for (const UrdfLink& link : robot.links)
            entityNames_.claim(link.name);
    }

    void addTo(Written& level) {
        Written joints = Written::list();
        for (const UrdfJoint& joint : robot_.joints)
            joints.add(write(joint));
        level.set("markers", std::move(markers_)).set("joints", std::move(joints));
    }

private:
    /// The child's frame is the joint's, and the links start at the position 0, so no anchors are needed.
    Written write(const UrdfJoint& joint) {
        using enum UrdfJointType;
        constexpr std::array kinds{"Fixed", "Hinge", "Hinge", "Prismatic", "Generic", "Generic", "Ball"};
        const bool isOblique = joint.type == Planar && largest(abs(joint.axis)) < 1;
        Written entry = Written::object(file_.placeOf(joint.element));
        entry.set("name", joint.name).set("jointType", kinds.at(static_cast<std::size_t>(joint.type)));
        entry.set("entityId", isOblique ? addPlaneMarker(joint) : robot_.links[joint.child].name);
        entry.set("connectedEntityId", robot_.links[joint.parent].name);
        if (joint.hasOneCoordinate())
            entry.set("axis", tidied(joint.axis));
        if (joint.type == Planar)
            entry.set("axes", planarAxes(isOblique ? Vec3{0, 0, 1} : joint.axis));
        if (joint.type == Floating && selfCollide_)
            entry.set("collide", true);
        if (joint.type != Fixed) {
            setLimits(entry, joint);
            setDynamics(entry, joint);
        }
        if (joint.leader != noIndex)
            entry.set("follows", gearOf(joint));
        return entry;
    }

    /// A Generic joint goes by the axes of its end, so a slanted plane needs a frame whose z is its normal.
    std::string addPlaneMarker(const UrdfJoint& joint) {
        std::string name = entityNames_.claim(joint.name + "_plane");
        const Vec3 x = perpendicular(joint.axis);
        Written marker = Written::object(file_.placeOf(joint.element));
        marker.set("name", name).set("parent", robot_.links[joint.child].name);
        marker.setPose(tidied(Pose{{}, turnToAxes({x, cross(joint.axis, x), joint.axis})}));
        markers_.add(std::move(marker));
        return name;
    }

    static Written planarAxes(const Vec3& normal) {
        Written axes = Written::object();
        for (int axis = 0; axis < 3; ++axis) {
            const std::string name(1, static_cast<char>('x' + axis));
            axes.set(abs(normal[axis]) == 1 ? name : 'r' + name, "locked");
        }
        return axes;
    }

    /// In Bullet a lower limit above the upper means none, and so does giving neither.
    void setLimits(Written& entry, const UrdfJoint& joint) const {
        const pugi::xml_node limit = joint.element.child("limit");
        const bool hasRange = !limit.attribute("lower").empty() || !limit.attribute("upper").empty();
        if (hasRange && joint.type != UrdfJointType::Continuous) {
            constexpr double unbounded = 1e30; // JSON has no infinity
            const double lower = max(file_.bound(limit, "lower", 0), -unbounded);
            const double upper = min(file_.bound(limit, "upper", 0), unbounded);
            if (lower < upper && !joint.hasOneCoordinate())
                file_.warn(limit, "limits are carried over only for a revolute or prismatic joint");
            else if (lower <= upper && upper - lower < 2 * unbounded && joint.hasOneCoordinate())
                entry.set("limits", Written::listOf(std::array{lower, upper}));
        }
        // Exporters write an effort of 0 for none. The mode says that the motor is off, and not forgotten.
        if (const double effort = file_.bound(limit, "effort", 0); effort > 0 && effort < infinity)
            entry.set("motorMode", "None").set("maxForce", effort);
    }

    void setDynamics(Written& entry, const UrdfJoint& joint) const {
        const pugi::xml_node dynamics = joint.element.child("dynamics");
        if (const double damping = file_.amount(dynamics, "damping"); damping > 0)
            entry.set("damping", damping);
        if (const double friction = file_.amount(dynamics, "friction");
            friction > 0 && joint.hasOneCoordinate())
            entry.set("friction", friction);
        else if (friction > 0)
            file_.warn(dynamics, "friction is carried over only for a joint with one coordinate");
    }

    [[nodiscard]] Written gearOf(const UrdfJoint& joint) const {
        const pugi::xml_node mimic = joint.element.child("mimic");
        Written gear = Written::object(file_.placeOf(mimic));
        gear.set("joint", robot_.joints[joint.leader].name);
        if (const double ratio = file_.number(mimic, "multiplier", 1); ratio != 1)
            gear.set("ratio", ratio);
        if (const double offset = file_.number(mimic, "offset", 0); offset != 0)
            gear.set("offset", offset);
        return gear;
    }

    const UrdfFile& file_;
    const UrdfRobot& robot_;
    bool selfCollide_;
    UniqueNames entityNames_;
    Written markers_ = Written::list();
};

Written levelOfRobot(const UrdfFile& file, const ForeignModel& model) {
    checkForMacros(file, model.file);
    const UrdfRobot robot = readRobot(file, model.options.fixedBase);
    warnOfExtensions(file, model.options.selfCollide);
    UrdfMeshes meshes(file, model);
    std::vector<std::vector<UrdfCollision>> collisions;
    collisions.reserve(robot.links.size());
    for (const UrdfLink& link : robot.links)
        collisions.push_back(collisionsOf(file, link, meshes));
    const std::vector<MassProperties> masses = massesOf(file, robot, collisions);
    Written passing = passThroughGroups(robot, collisions, model.options.selfCollide);

    Written bodies = Written::list();
    for (std::size_t i = 0; i < robot.links.size(); ++i)
        bodies.add(bodyOfLink(file, robot.links[i], masses[i], std::move(collisions[i])));
    Written level = Written::object(file.placeOf(file.root()));
    level.set("bodies", std::move(bodies));
    JointWriter(file, robot, model.options.selfCollide).addTo(level);
    level.set("passThrough", std::move(passing));
    return level;
}

} // namespace
} // namespace ferretsim::urdf

namespace ferretsim {

Written translateUrdf(const XmlFile& xml, const ForeignModel& model, Diagnostics& diagnostics) {
    return urdf::levelOfRobot(urdf::UrdfFile(xml, diagnostics), model);
}

} // namespace ferretsim

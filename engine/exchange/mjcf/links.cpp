#include "exchange/mjcf/links.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

void checkJointsOfBody(const Tree& tree, const TreeBody& body) {
    if (body.isMocap && (body.body != 0 || !body.joints.empty()))
        body.element.refuse("a mocap body must be a child of the world, and have no joint");
    if (body.joints.size() > 6)
        body.element.refuse("a body can have at most 6 joints");
    for (const Index joint : body.joints)
        if (tree.joints[joint].attributes.type == JointType::Free &&
            (body.body != 0 || body.joints.size() > 1))
            tree.joints[joint].element.refuse("a free joint must be the only joint of a child of the world");
}

/// Of each body. One that cannot move counts only towards a total mass, and otherwise its meshes are not
/// read.
std::vector<MassProperties> massesOfBodies(const Tree& tree, const Links& links, Meshes& meshes) {
    const double wanted = tree.source.compiler.totalMass;
    std::vector<MassProperties> masses(tree.bodies.size());
    double total = 0;
    for (Index body = 1; body < countOf(masses); ++body) {
        if (links.holding(body).isDynamic() || wanted > 0)
            masses[body] = massOfBody(tree, tree.bodies[body], meshes);
        total += masses[body].mass;
    }
    if (wanted > 0 && total > 0)
        for (MassProperties& mass : masses)
            mass = denser(mass, wanted / total);
    return masses;
}

void addToLink(Link& link, const TreeBody& body, const MassProperties& mass) {
    const double scale = 1 - body.gravityCompensation;
    if (mass.mass > 0 && link.mass.mass > 0 && scale != link.gravityScale) {
        body.element.warn(
            "its gravcomp differs from that of the body that it is fixed to, so both get the mean by mass");
        link.gravityScale += (scale - link.gravityScale) * mass.mass / (mass.mass + link.mass.mass);
    } else if (mass.mass > 0) {
        link.gravityScale = scale;
    }
    link.mass = joined(link.mass, mass);
}

} // namespace

Links::Links(const Tree& tree, Meshes& meshes) : all(1), ofBody(1) {
    for (Index index = 1; index < countOf(tree.bodies); ++index) {
        const TreeBody& body = tree.bodies[index];
        checkJointsOfBody(tree, body);
        const Index parent = ofBody[body.body];
        const bool isFused = body.joints.empty() && all[parent].mobility != Mobility::Static;
        ofBody.push_back(isFused ? parent : countOf(all));
        if (!isFused)
            all.push_back({index, parent,
                           !body.joints.empty() ? Mobility::Dynamic
                           : body.isMocap       ? Mobility::Mocap
                                                : Mobility::Static});
    }
    const auto poseOfLink = [&](const Link& link) { return tree.bodies[link.body].pose; };
    const std::vector<MassProperties> masses = massesOfBodies(tree, *this, meshes);
    for (Index body = 1; body < countOf(masses); ++body)
        if (Link& link = all[ofBody[body]]; link.isDynamic())
            addToLink(link, tree.bodies[body],
                      body == link.body
                          ? masses[body]
                          : placed(masses[body], inverse(poseOfLink(link)) * tree.bodies[body].pose));

    for (Index index = countOf(all) - 1; index > 0; --index) {
        Link& link = all[index];
        if (!link.isDynamic())
            continue;
        const double trace = link.mass.inertia.xx + link.mass.inertia.yy + link.mass.inertia.zz;
        if (link.mass.mass <= 0 || trace <= 0)
            tree.bodies[link.body].element.refuse(
                "a body that has a joint needs mass and inertia, from a geom or an <inertial>");
        // A level tells a moment from zero only if it is not lost in the rounding of the others.
        link.mass.inertia = withLeastMoment(link.mass.inertia, 1e-9 * trace);
        link.carried = joined(link.carried, link.mass);
        Link& parent = all[link.parent];
        parent.carried =
            joined(parent.carried, placed(link.carried, inverse(poseOfLink(parent)) * poseOfLink(link)));
        parent.carriesOthers = true;
    }
}

double Links::inertiaAt(const TreeJoint& joint) const {
    const MassProperties& load = holding(joint.body).carried;
    const JointAttributes& own = joint.attributes;
    const Vec3 arm = load.centre - own.position;
    if (own.type == JointType::Slide)
        return own.armature + load.mass;
    if (own.type == JointType::Hinge)
        return own.armature + dot(own.axis, load.inertia * own.axis) +
               load.mass * lengthSquared(cross(own.axis, arm));
    return own.armature +
           (load.inertia.xx + load.inertia.yy + load.inertia.zz + 2 * load.mass * lengthSquared(arm)) / 3;
}

} // namespace ferretsim::mjcf

#include "exchange/mjcf/bodies.hpp"

#include "exchange/mjcf/shapes.hpp"
#include "exchange/mjcf/tidy.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// A gimbal has this share of its link's mass and least moment. Each joint above it moves the link too, so
/// none finds its inertia changed by more than about this share. Over 10 rad that is 0.1 mrad, and of a
/// double's 16 digits it leaves the solver 11.
constexpr double gimbalShare = 1e-5;

void setMass(Written& body, const MassProperties& mass) {
    body.set("mass", tidy(mass.mass))
        .set("centerOfMass", tidy(mass.centre))
        .set("inertia", writtenInertia(mass.inertia));
}

/// A body needs a shape, if only to be drawn. This is the ball that would have its inertia.
void setStandIn(Written& body, const MassProperties& mass) {
    const double trace = mass.inertia.xx + mass.inertia.yy + mass.inertia.zz;
    const double radius = mass.mass > 0 ? sqrt(trace / mass.mass / 1.2) : 0.01;
    body.set("shape", "sphere").set("radius", tidy(radius, radius * 1e11)).set("collide", false);
}

} // namespace

std::string nameInLevel(std::string name) {
    std::ranges::replace(name, '{', '(');
    std::ranges::replace(name, '}', ')');
    return name;
}

Bodies::Bodies(const Tree& tree, const Links& links, const Contacts& contacts)
    : tree_(tree), links_(links), contacts_(contacts) {
    nameAll();
}

// Where names clash, a body keeps its own, then a site, and then a geom of the world.
void Bodies::nameAll() {
    const auto claim = [&](const std::string& name) {
        return name.empty() ? name : names_.claim(nameInLevel(name));
    };
    for (const TreeBody& body : tree_.bodies)
        bodyNames_.push_back(claim(body.name));
    for (const TreeSite& site : tree_.sites)
        siteNames_.push_back(claim(site.name));
    for (const LinkPiece& piece : contacts_.pieces) {
        const TreeBody& body = tree_.bodies[piece.body];
        std::string name = std::exchange(bodyNames_[piece.body], "");
        if (name.empty() && piece.body == 0)
            name = claim(tree_.geoms[piece.geoms.front()].name);
        if (name.empty())
            name = claim(!body.name.empty() ? body.name
                         : piece.body == 0  ? "geom" + std::to_string(piece.geoms.front())
                                            : "body" + std::to_string(piece.body));
        pieceNames_.push_back(std::move(name));
    }
}

std::string Bodies::nameOfLink(Index link) const {
    return links_.all[link].mobility == Mobility::Static ? ""
                                                         : pieceNames_[contacts_.piecesOfLinks[link].front()];
}

void Bodies::addPiece(Index index, std::span<const std::string> materials, Meshes& meshes) {
    const LinkPiece& piece = contacts_.pieces[index];
    const Link& link = links_.all[piece.link];
    const TreeBody& owner = tree_.bodies[piece.body];
    const Pose toPiece = inverse(owner.pose);
    Written body =
        Written::object((piece.body == 0 ? tree_.geoms[piece.geoms.front()].element : owner.element).place());
    body.set("name", pieceNames_[index]);
    if (!link.isDynamic())
        body.set("type", link.mobility == Mobility::Mocap ? "kinematic" : "static");
    if (piece.body == 0) {
        GeomShape shape = shapeOfGeom(tree_.geoms[piece.geoms.front()], yUpFromZUp(Pose{}), meshes);
        body.setPose(tidy(shape.pose)).set("material", materials[piece.geoms.front()]);
        std::move(shape).moveInto(body, "shape");
        bodies_.add(std::move(body));
        return;
    }
    body.setPose(tidy(yUpFromZUp(owner.pose)));
    if (link.isDynamic()) {
        // Equal shares about one centre add up to the whole, and no piece is light beside another.
        const double share = 1.0 / countOf(contacts_.piecesOfLinks[piece.link]);
        setMass(body, denser(placed(link.mass, toPiece * tree_.bodies[link.body].pose), share));
        if (link.gravityScale != 1)
            body.set("gravityScale", tidy(link.gravityScale, 1));
    } else if (link.mobility == Mobility::Mocap) {
        body.set("centerOfMass", Vec3{});
    } else if (owner.inertial && owner.inertial->mass > 0 &&
               smallest(principalOf(owner.inertial->inertia).moments) > 0) {
        setMass(body, *owner.inertial); // for whoever sets a robot's base free
    }
    if (piece.geoms.empty())
        setStandIn(body, link.mass);
    else
        body.set("material", materials[piece.geoms.front()]);
    Written parts = Written::list();
    for (const Index each : piece.geoms) {
        const TreeGeom& geom = tree_.geoms[each];
        Written part = Written::object(geom.element.place());
        if (!geom.name.empty())
            part.set("name", geom.name);
        GeomShape shape = shapeOfGeom(geom, toPiece * tree_.bodies[geom.body].pose, meshes);
        const Pose pose = tidy(shape.pose);
        std::move(shape).moveInto(part, "type");
        part.setPose(pose);
        if (materials[each] != materials[piece.geoms.front()])
            part.set("material", materials[each]);
        parts.add(std::move(part));
    }
    body.set("shapes", std::move(parts));
    bodies_.add(std::move(body));
}

void Bodies::addPieces(std::span<const std::string> materials, Meshes& meshes) {
    for (Index piece = 0; piece < countOf(contacts_.pieces); ++piece)
        addPiece(piece, materials, meshes);
    for (Index body = 0; body < countOf(tree_.bodies); ++body)
        if (!bodyNames_[body].empty())
            addMarkerOn(bodyNames_[body], links_.ofBody[body], tree_.bodies[body].pose,
                        tree_.bodies[body].element.place());
    for (Index index = 0; index < countOf(tree_.sites); ++index)
        if (const TreeSite& site = tree_.sites[index]; !site.name.empty())
            addMarkerOn(siteNames_[index], links_.ofBody[site.body], tree_.bodies[site.body].pose * site.pose,
                        site.element.place());
}

std::string Bodies::addGimbal(const TreeJoint& joint, const std::string& jointName) {
    const Link& link = links_.holding(joint.body);
    const double moment = smallest(principalOf(link.mass.inertia).moments);
    const auto brief = [](double value) { return tidy(value, value * 1e11); };
    const MassProperties mass{brief(link.mass.mass * gimbalShare), joint.attributes.position,
                              Sym3{1, 1, 1} * brief(moment * gimbalShare)};
    std::string name = names_.claim(jointName + "_gimbal");
    Written body = Written::object(joint.element.place());
    body.set("name", name).setPose(tidy(yUpFromZUp(tree_.bodies[joint.body].pose)));
    setMass(body, mass);
    if (link.gravityScale != 1)
        body.set("gravityScale", tidy(link.gravityScale, 1));
    setStandIn(body, mass);
    bodies_.add(std::move(body));
    return name;
}

void Bodies::addMarkerOn(const std::string& name, Index link, const Pose& pose, Place place) {
    Written marker = Written::object(place);
    marker.set("name", name);
    if (link != 0 && !contacts_.piecesOfLinks[link].empty())
        marker.set("parent", pieceNames_[contacts_.piecesOfLinks[link].front()])
            .setPose(tidy(inverse(tree_.bodies[links_.all[link].body].pose) * pose));
    else if (!worldName_.empty())
        marker.set("parent", worldName_).setPose(tidy(yUpFromZUp(pose)));
    else
        marker.setPose(tidy(yUpFromZUp(pose)));
    markers_.add(std::move(marker));
}

std::string Bodies::addMarker(const std::string& wanted, Index link, const Pose& pose, Place place) {
    if (worldName_.empty() && (link == 0 || contacts_.piecesOfLinks[link].empty())) {
        worldName_ = names_.claim("world");
        Written body = Written::object(place);
        setStandIn(body.set("name", worldName_).set("type", "static"), {});
        bodies_.add(std::move(body));
    }
    std::string name = names_.claim(wanted);
    addMarkerOn(name, link, pose, place);
    return name;
}

void Bodies::moveInto(Written& level) && {
    Written groups = Written::list();
    for (const std::vector<Index>& group : contacts_.passThrough) {
        Written members = Written::list();
        for (const Index piece : group) {
            tree_.source.root.spend(pieceNames_[piece].size() / sizeof(Json));
            members.add(pieceNames_[piece]);
        }
        groups.add(Written::object().set("bodies", std::move(members)));
    }
    level.set("bodies", std::move(bodies_))
        .set("passThrough", std::move(groups))
        .set("markers", std::move(markers_));
}

} // namespace ferretsim::mjcf

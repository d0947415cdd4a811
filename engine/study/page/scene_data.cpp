// What a page draws of a level.
#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"
#include "simulation/simulation.hpp"
#include "study/page/page_parts.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <map>

namespace ferretsim::page {
namespace {

constexpr std::size_t mostTriangles = 250'000;

/// Shapes that do not move, and joints.
constexpr std::size_t mostFixtures = 20'000;

/// Hulls and meshes, each once however many bodies have it.
class Meshes {
public:
    /// Empty if there is no room for it.
    template <class HullOrMesh>
    std::optional<std::size_t> indexOf(const HullOrMesh& shape) {
        return indexOf(shape.data.get(), shape->vertices, shape->triangles);
    }

    [[nodiscard]] bool overflowed() const { return overflowed_; }
    [[nodiscard]] std::string text() const { return jsonListOf(texts_, std::identity()); }

private:
    std::optional<std::size_t> indexOf(const void* source, std::span<const Vec3> vertices,
                                       std::span<const std::array<Index, 3>> triangles) {
        const auto [entry, isNew] = indices_.try_emplace(source);
        if (!isNew)
            return entry->second;
        if (triangles_ + triangles.size() > mostTriangles) {
            overflowed_ = true;
            return std::nullopt;
        }
        triangles_ += triangles.size();
        std::vector<float> floats;
        for (const Vec3& vertex : vertices)
            for (int axis = 0; axis < 3; ++axis)
                floats.push_back(static_cast<float>(vertex[axis]));
        JsonText mesh('{');
        mesh.add("vertices", packed(std::as_bytes(std::span(floats))));
        mesh.add("triangles", packed(std::as_bytes(triangles)));
        texts_.push_back(mesh.finish());
        return entry->second = texts_.size() - 1;
    }

    std::map<const void*, std::optional<std::size_t>> indices_;
    std::vector<std::string> texts_;
    std::size_t triangles_ = 0;
    bool overflowed_ = false;
};

/// Adds a shape's type and dimensions, and says whether it could.
struct Dimensions {
    JsonText& object;
    Meshes& meshes;

    bool operator()(const Sphere& sphere) const { return add("sphere", "radius", number(sphere.radius)); }
    bool operator()(const Box& box) const { return add("box", "size", vector(box.halfSize * 2.0)); }
    bool operator()(const Capsule& capsule) const { return addRound("capsule", capsule); }
    bool operator()(const Cylinder& cylinder) const { return addRound("cylinder", cylinder); }
    bool operator()(const Hull& hull) const { return addMesh(meshes.indexOf(hull)); }
    bool operator()(const Mesh& mesh) const { return addMesh(meshes.indexOf(mesh)); }
    bool operator()(const Solid& solid) const { return (*this)(solid->surface); }
    bool operator()(const Lathe& lathe) const { return (*this)(lathe->facets); }
    bool operator()(const Triangle& /*onlyWithinAMesh*/) const { return false; }
    bool operator()(const Plane& plane) const {
        object.add("offset", number(plane.offset));
        return add("plane", "normal", vector(plane.normal));
    }

    [[nodiscard]] bool add(std::string_view type, std::string_view key, const std::string& value) const {
        object.add("type", jsonQuoted(type));
        object.add(key, value);
        return true;
    }

    template <class Round>
    [[nodiscard]] bool addRound(std::string_view type, const Round& round) const {
        object.add("length", number(2 * round.halfLength));
        return add(type, "radius", number(round.radius));
    }

    [[nodiscard]] bool addMesh(std::optional<std::size_t> mesh) const {
        return mesh && add("mesh", "mesh", std::to_string(*mesh));
    }
};

class Scene {
public:
    explicit Scene(const Recorded& recorded) : recorded_(recorded) {
        for (const std::string& name : recorded.rowNames)
            unclaimedRows_.emplace(name, countOf(unclaimedRows_));
    }

    void addLevel(const Model& model) {
        const Simulation start(model);
        shown_.assign(model.bodies.size(), noIndex);
        for (const Index body : model.listedBodies)
            addBody(model, start.state(), body);
        for (const Index joint : model.listedJoints)
            addJoint(model, start.state(), joint);
        for (const Zone& zone : model.zones) {
            JsonText object('{');
            object.add("name", jsonQuoted(zone.name));
            object.add("shape", shapeOf(zone.shape, zone.pose, true).value_or("null"));
            zones_.add(object.finish());
        }
    }

    /// The rows that are of no body become points.
    void finish(JsonText& run, Notes& notes) {
        for (const std::string& name : recorded_.rowNames)
            if (const auto row = unclaimedRows_.find(name); row != unclaimedRows_.end())
                listBody(name, "point", row->second, {}, "[]");
        if (meshes_.overflowed())
            notes.push_back(fmt::format("meshes beyond {} triangles are left out", mostTriangles));
        if (fixtures_ > mostFixtures)
            notes.push_back(
                fmt::format("static bodies and joints beyond the first {} are left out", mostFixtures));
        run.add("bodies", bodies_.finish());
        run.add("meshes", meshes_.text());
        run.add("zones", zones_.finish());
        run.add("joints", joints_.finish());
        run.add("softBodies", softBodies_.finish());
    }

private:
    static std::string indexText(Index index) { return index == noIndex ? "-1" : std::to_string(index); }

    std::optional<std::string> shapeOf(const Shape& shape, const Pose& pose, bool sensor) {
        JsonText object('{');
        addPose(object, pose);
        object.add("sensor", sensor ? "true" : "false");
        return std::visit(Dimensions{object, meshes_}, shape) ? std::optional(object.finish()) : std::nullopt;
    }

    Index listBody(const std::string& name, std::string_view type, Index row, const Pose& pose,
                   const std::string& shapes) {
        JsonText object('{');
        object.add("name", jsonQuoted(name));
        object.add("type", jsonQuoted(type));
        object.add("row", indexText(row));
        addPose(object, pose);
        object.add("shapes", shapes);
        bodies_.add(object.finish());
        return bodyCount_++;
    }

    // A body that moves is shown only if it was recorded.
    void addBody(const Model& model, const State& state, Index index) {
        const Body& body = model.bodies[index];
        const std::string& name = model.bodyNames[index];
        const auto claimed = unclaimedRows_.extract(name);
        if (!claimed && (body.motion != Motion::Static || ++fixtures_ > mostFixtures))
            return;
        const Index row = claimed ? claimed.mapped() : noIndex;
        const Pose frame = frameOf(model, state, index);
        if (const SoftBody* soft = model.softBodyAt(index)) {
            const auto first = recorded_.firstParticles.find(name);
            const bool hasShape = first != recorded_.firstParticles.end();
            shown_[index] = listBody(name, hasShape ? "soft" : "point", row, frame, "[]");
            if (hasShape)
                addSoftBody(soft->mesh.grid, shown_[index], first->second);
            return;
        }
        JsonText shapes('[');
        for (const Collider& part :
             std::span(model.colliders).subspan(body.firstCollider, body.colliderCount))
            if (const auto shape = shapeOf(part.shape, inverse(body.frame) * part.pose, part.sensor))
                shapes.add(*shape);
        constexpr std::array<std::string_view, 3> types{"dynamic", "kinematic", "static"};
        shown_[index] =
            listBody(name, types.at(static_cast<std::size_t>(body.motion)), row, frame, shapes.finish());
    }

    void addSoftBody(const SoftGrid& grid, Index body, Index firstParticle) {
        JsonText object('{');
        object.add("body", indexText(body));
        object.add("resolution", jsonListOf(grid.counts, indexText));
        object.add("radius", number(grid.radius));
        object.add("first", indexText(firstParticle));
        softBodies_.add(object.finish());
    }

    /// Adds one end, and says whether its body is shown. A region's anchor rides on its soft body's frame.
    bool addEnd(JsonText& object, std::string_view end, std::string_view anchorKey, const Model& model,
                const State& state, Index body, Vec3 anchor) const {
        if (body != noIndex) {
            const Vec3 inWorld = poseOf(state.bodies[body]) * anchor;
            body = model.isProxy(body) ? model.softBodies[model.bodies[body].soft].body : body;
            anchor = inverse(frameOf(model, state, body)) * inWorld;
        }
        object.add(end, indexText(body == noIndex ? noIndex : shown_[body]));
        object.add(anchorKey, vector(anchor));
        return body == noIndex || shown_[body] != noIndex;
    }

    void addJoint(const Model& model, const State& state, Index index) {
        const JointState& held = state.joints[index];
        const std::string& name = model.jointDesigns[index].name;
        JsonText object('{');
        if (!held.built ||
            !addEnd(object, "a", "anchorA", model, state, model.joints[index].bodyA, held.frameA.position) ||
            !addEnd(object, "b", "anchorB", model, state, model.joints[index].bodyB, held.frameB.position) ||
            ++fixtures_ > mostFixtures)
            return;
        const auto broke = recorded_.breakTimes.find(name);
        object.add("name", jsonQuoted(name));
        object.add("brokeAt", broke == recorded_.breakTimes.end() ? "null" : number(broke->second));
        joints_.add(object.finish());
    }

    const Recorded& recorded_;
    std::unordered_map<std::string_view, Index> unclaimedRows_;
    std::vector<Index> shown_; ///< for each body of the model, its place on the page
    Index bodyCount_ = 0;
    std::size_t fixtures_ = 0;
    Meshes meshes_;
    JsonText bodies_{'['};
    JsonText zones_{'['};
    JsonText joints_{'['};
    JsonText softBodies_{'['};
};

} // namespace

void addScene(JsonText& run, const Model* model, const Recorded& recorded, Notes& notes) {
    Scene scene(recorded);
    if (model != nullptr)
        scene.addLevel(*model);
    scene.finish(run, notes);
}

} // namespace ferretsim::page

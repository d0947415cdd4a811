// What a page draws of a level.
#include "study/page/scene_data.hpp"

#include "simulation/simulation.hpp"
#include "study/page/shape_data.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <set>

namespace ferretsim::page {
namespace {

/// kg/m³. A thinner fluid that fills all space is air, which nobody expects to see.
constexpr double leastVisibleDensity = 100;

std::string indexText(Index index) {
    return index == noIndex ? "-1" : std::to_string(index);
}

/// An event does not say whether it was a force or a torque that broke a joint, but its limits mostly do.
std::string_view unitOfBreak(const JointSettings& start, bool limitsChange, double load) {
    const bool byForce = limitsChange || load > start.breakForce;
    const bool byTorque = limitsChange || load > start.breakTorque;
    return byForce == byTorque ? "N or N·m" : byForce ? "N" : "N·m";
}

std::set<Index> jointsWhoseLimitsChange(const Model& model) {
    std::set<Index> joints;
    forEachChange(model.script, [&](const Change& change) {
        const auto* action = std::get_if<SetKey>(&change.action);
        if (action != nullptr &&
            (action->key == SetKey::Key::BreakForce || action->key == SetKey::Key::BreakTorque))
            joints.insert(change.targets.begin(), change.targets.end());
    });
    return joints;
}

class Scene {
public:
    explicit Scene(const Recorded& recorded) : recorded_(recorded) {
        for (const std::string& name : recorded.rowNames)
            unclaimedRows_.emplace(name, countOf(unclaimedRows_));
    }

    void addLevel(const Model& model, const SceneryLog& log) {
        const Simulation start(model);
        shown_.assign(model.bodies.size(), noIndex);
        for (const Index body : model.listedBodies)
            addBody(model, start.state(), body, log.changesOf(body));
        const std::set<Index> changing = jointsWhoseLimitsChange(model);
        for (const Index joint : model.listedJoints)
            addJoint(model, start.state(), joint, changing.contains(joint));
        for (const Zone& zone : model.zones) {
            JsonText object('{');
            object.add("name", jsonQuoted(zone.name));
            object.add("shape", shapes_.describe(zone.shape, zone.pose, true).value_or("null"));
            zones_.add(object.finish());
        }
        for (const Fluid& fluid : model.fluids)
            addWater(fluid, start.state().settings.gravity);
        for (const auto& [time, explosion] : log.blasts()) {
            JsonText object('{');
            object.add("time", number(time));
            object.add("position", vector(explosion.position));
            object.add("radius", number(explosion.radius));
            object.add("falloff", number(explosion.falloff));
            object.add("impulsePerArea", number(explosion.impulsePerArea));
            explosions_.add(object.finish());
        }
    }

    /// The rows that are of no body become points.
    Places finish(JsonText& run, Notes& notes) {
        for (const std::string& name : recorded_.rowNames)
            if (const auto row = unclaimedRows_.find(name); row != unclaimedRows_.end())
                listBody(JsonText('{'), name, "point", row->second, {}, "[]");
        shapes_.addMeshes(run, notes);
        if (fixtures_ > mostFixtures)
            notes.push_back(
                fmt::format("static bodies and joints beyond the first {} are left out", mostFixtures));
        run.add("bodies", bodies_.finish());
        run.add("zones", zones_.finish());
        run.add("waters", waters_.finish());
        run.add("joints", joints_.finish());
        run.add("softBodies", softBodies_.finish());
        run.add("explosions", explosions_.finish());
        return std::move(places_);
    }

private:
    Index listBody(JsonText object, const std::string& name, std::string_view type, Index row,
                   const Pose& pose, const std::string& shapes) {
        object.add("name", jsonQuoted(name));
        object.add("type", jsonQuoted(type));
        object.add("row", indexText(row));
        addPose(object, pose);
        object.add("shapes", shapes);
        bodies_.add(object.finish());
        return places_.bodies.emplace(name, countOf(places_.bodies)).first->second;
    }

    /// A body's object, begun with what the script does to it.
    static JsonText changesOf(bool startsEnabled, const SceneryLog::Changes* changes) {
        JsonText object('{');
        if (!startsEnabled)
            object.add("startsDisabled", flag(true));
        if (changes == nullptr)
            return object;
        object.add("switches", jsonListOf(changes->switches, number));
        object.add("moves", jsonListOf(changes->moves.items(), [](const SceneryLog::Move& move) {
                       JsonText pose('{');
                       pose.add("time", number(move.time));
                       addPose(pose, move.frame);
                       return pose.finish();
                   }));
        return object;
    }

    // A body that moves is shown only if it was recorded.
    void addBody(const Model& model, const State& state, Index index, const SceneryLog::Changes* changes) {
        const Body& body = model.bodies[index];
        const std::string& name = model.bodyNames[index];
        const auto claimed = unclaimedRows_.extract(name);
        if (!claimed && (body.motion != Motion::Static || ++fixtures_ > mostFixtures))
            return;
        const Index row = claimed ? claimed.mapped() : noIndex;
        const Pose frame = frameOf(model, state, index);
        const JsonText object = changesOf(model.initialSettings.bodies[index].enabled, changes);
        if (const SoftBody* soft = model.softBodyAt(index)) {
            const auto first = recorded_.firstParticles.find(name);
            const bool hasShape = first != recorded_.firstParticles.end();
            shown_[index] = listBody(object, name, hasShape ? "soft" : "point", row, frame, "[]");
            if (hasShape)
                addSoftBody(soft->mesh.grid, shown_[index], first->second);
            return;
        }
        JsonText shapes('[');
        for (const Collider& part :
             std::span(model.colliders).subspan(body.firstCollider, body.colliderCount))
            if (const auto shape = shapes_.describe(part.shape, inverse(body.frame) * part.pose, part.sensor))
                shapes.add(*shape);
        constexpr std::array<std::string_view, 3> types{"dynamic", "kinematic", "static"};
        shown_[index] = listBody(object, name, types.at(static_cast<std::size_t>(body.motion)), row, frame,
                                 shapes.finish());
    }

    void addSoftBody(const SoftGrid& grid, Index body, Index firstParticle) {
        JsonText object('{');
        object.add("body", indexText(body));
        object.add("resolution", jsonListOf(grid.counts, indexText));
        object.add("radius", number(grid.radius));
        object.add("first", indexText(firstParticle));
        softBodies_.add(object.finish());
    }

    void addWater(const Fluid& fluid, const Vec3& gravity) {
        if (!fluid.surface && fluid.zone == noIndex && fluid.density < leastVisibleDensity)
            return;
        JsonText object('{');
        object.add("up", vector(gravity == Vec3{} ? Vec3{0, 1, 0} : -normalized(gravity)));
        object.add("surface", number(fluid.surface.value_or(infinity)));
        object.add("zone", indexText(fluid.zone));
        waters_.add(object.finish());
    }

    /// The body that a joint's end is drawn on. That of a region is its soft body.
    static Index carrierOf(const Model& model, Index body) {
        return body != noIndex && model.isProxy(body) ? model.softBodies[model.bodies[body].soft].body : body;
    }

    /// From the inertial frame of a joint's end to the frame that the level gives its carrier.
    static Pose onCarrier(const Model& model, const State& state, Index body, const Pose& frame) {
        return body == noIndex ? frame
                               : inverse(frameOf(model, state, carrierOf(model, body))) *
                                     (poseOf(state.bodies[body]) * frame);
    }

    void addJoint(const Model& model, const State& state, Index index, bool limitsChange) {
        constexpr std::array<std::string_view, 6> kinds{"Fixed",     "Hinge",  "Ball",
                                                        "Prismatic", "Spring", "Generic"};
        const Joint& joint = model.joints[index];
        const JointDesign& design = model.jointDesigns[index];
        const JointState& held = state.joints[index];
        const auto placeOf = [&](Index body) {
            return body == noIndex ? noIndex : shown_[carrierOf(model, body)];
        };
        const auto isHidden = [&](Index body) { return body != noIndex && placeOf(body) == noIndex; };
        if (!design.problem.empty() || isHidden(joint.bodyA) || isHidden(joint.bodyB) ||
            ++fixtures_ > mostFixtures)
            return;
        const Pose a = onCarrier(model, state, joint.bodyA, held.built ? held.frameA : design.frames.a);
        const Pose b = onCarrier(model, state, joint.bodyB, held.built ? held.frameB : design.frames.b);
        JsonText object('{');
        object.add("name", jsonQuoted(design.name));
        object.add("kind", jsonQuoted(kinds.at(static_cast<std::size_t>(joint.kind))));
        object.add("slides", flag(joint.kind == JointKind::Generic ? joint.motorAxis < 3
                                                                   : joint.kind == JointKind::Prismatic ||
                                                                         joint.kind == JointKind::Spring));
        object.add("a", indexText(placeOf(joint.bodyA)));
        object.add("b", indexText(placeOf(joint.bodyB)));
        object.add("anchorA", vector(a.position));
        object.add("anchorB", held.built || !design.frames.anchorFollows ? vector(b.position) : "null");
        object.add("axis", vector(rotate(a.rotation, Vec3{1, 0, 0})));
        if (const auto broke = recorded_.breaks.find(design.name); broke != recorded_.breaks.end()) {
            object.add("brokeAt", number(broke->second.time));
            object.add("breakUnit", jsonQuoted(unitOfBreak(state.settings.joints[index], limitsChange,
                                                           broke->second.load)));
        }
        joints_.add(object.finish());
        places_.joints.emplace(design.name, countOf(places_.joints));
    }

    const Recorded& recorded_;
    std::unordered_map<std::string_view, Index> unclaimedRows_;
    std::vector<Index> shown_; ///< for each body of the model, its place on the page
    Places places_;
    std::size_t fixtures_ = 0;
    Shapes shapes_;
    JsonText bodies_{'['};
    JsonText zones_{'['};
    JsonText waters_{'['};
    JsonText joints_{'['};
    JsonText softBodies_{'['};
    JsonText explosions_{'['};
};

} // namespace

Places addScene(JsonText& run, const Model* model, const SceneryLog* log, const Recorded& recorded,
                Notes& notes) {
    Scene scene(recorded);
    if (model != nullptr && log != nullptr)
        scene.addLevel(*model, *log);
    return scene.finish(run, notes);
}

} // namespace ferretsim::page

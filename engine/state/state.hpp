// Everything that changes in a run. A copy of a State carries on exactly as the original would.
#pragma once

#include "geometry/bounds_tree.hpp"
#include "model/model.hpp"
#include "state/accuracy.hpp"
#include "state/closed_form.hpp"
#include "state/contact.hpp"
#include "state/history.hpp"
#include "state/joint_state.hpp"
#include "state/load_record.hpp"
#include "state/particle.hpp"
#include "state/script_state.hpp"
#include "state/soft_record.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace ferretsim {

struct Activity {
    /// No point of the body's surface has advanced farther than this since the run began, in metres.
    /// The difference between two readings bounds how stale a contact or a separation can be.
    double pathLength = 0;
    double turned = 0;          ///< the part of that which may have come from turning
    double stillSeconds = 0;    ///< how long it has been slow enough to sleep
    double stillSpeed = 0;      ///< m/s when that time began
    double stillPathLength = 0; ///< likewise
    double stride = 1;          ///< how many substeps the exact driver may take as one part
    bool asleep = false;
    bool steady = false;   ///< whether its contact forces had stopped changing by the end of the last step
    bool balanced = false; ///< whether, besides, it was at rest under them
    bool inPile = false;   ///< whether the pile driver advanced it last
    bool inClosedForm =
        false; ///< whether its entry in State::closedForms holds. Whatever would wake it ends that.

    void wake() {
        asleep = balanced = inClosedForm = false;
        stillSeconds = stillSpeed = 0;
    }
};

/// The broad phase's memory.
struct Proximity {
    std::vector<Bounds> bounds; ///< for each collider: loose, so that they last some steps
    BoundsTree movingTree;      ///< over the colliders of dynamic and kinematic bodies, which come first
    BoundsTree staticTree;
    Index movingCount = 0;
    std::size_t movesSinceBuild = 0;
    std::vector<Index> disturbed; ///< bodies whose bounds must be made afresh
};

/// When and where a wind was found to blow faster than a `maxSpeed` that the level had left at its default.
struct CappedWind {
    double time = 0; ///< s
    Index body = 0;
};

struct State {
    std::int64_t steps = 0;               ///< whole steps taken
    double time = 0;                      ///< s
    double stepStart = 0;                 ///< s; of the latest step, or of the one under way
    Index changesMade = 0;                ///< of Script::timeline
    bool stopped = false;                 ///< the level has ended the run, perhaps within a step
    bool atRest = false;                  ///< nothing is awake or moving, so a step would change nothing
    std::optional<CappedWind> cappedWind; ///< the first
    Accuracy accuracy;                    ///< so far
    std::vector<BodyState> bodies;
    std::vector<Activity> activity;
    std::vector<JointState> joints;
    std::vector<GearState> gears;
    std::vector<Particle> particles;     ///< see SoftBody::firstParticle
    std::vector<SoftRecord> softRecords; ///< for each soft body
    Settings settings;
    Proximity proximity;
    std::vector<Pair> pairs;       ///< ordered by their colliders
    std::vector<Contact> contacts; ///< in no order
    std::vector<Index> freeContacts;
    std::vector<ClosedForm> closedForms; ///< in no order
    History history;
    LoadRecord loads;
    ScriptState script;
    /// For each body, unless no control drives a kinematic one. They are zero between steps.
    std::vector<DrivenAcceleration> accelerations;
};

inline std::span<const Particle> particlesOf(const SoftBody& soft, const State& state) {
    return std::span(state.particles).subspan(soft.firstParticle, soft.mesh.places.size());
}

/// Of the frame that the level speaks of.
inline Pose frameOf(const Model& model, const State& state, Index body) {
    return poseOf(state.bodies[body]) * model.bodies[body].frame;
}

inline DrivenAcceleration drivenAccelerationOf(const State& state, Index body) {
    return state.accelerations.empty() ? DrivenAcceleration{} : state.accelerations[body];
}

/// Whether the body moves, or its surface does.
inline bool isMoving(const State& state, Index body) {
    return state.bodies[body].velocity != Vec3{} || state.bodies[body].angularVelocity != Vec3{} ||
           state.settings.bodies[body].surfaceVelocity != Vec3{} ||
           drivenAccelerationOf(state, body) != DrivenAcceleration{};
}

/// Whether a step could change the body, or what it does to others.
inline bool isLive(const Model& model, const State& state, Index body) {
    return (body < model.dynamicCount ? !state.activity[body].asleep : isMoving(state, body)) &&
           state.settings.bodies[body].enabled;
}

/// Puts the state at the model's start, keeping its storage.
void reset(State& state, const Model& model);

/// m/s; of the fastest particle.
double topSpeedOf(const SoftBody& soft, const State& state);

} // namespace ferretsim

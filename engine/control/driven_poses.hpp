#pragma once

#include "control/course.hpp"
#include "state/state.hpp"

#include <span>

namespace ferretsim {

/// Takes the bodies whose position or rotation is controlled along their courses. For each part of a step a
/// kinematic one gets the velocity and the acceleration that bring it there, so that contacts and joints feel
/// its true motion. A dynamic one gets the mean velocity. Either is put exactly in place at the end.
class DrivenPoses {
public:
    /// Finds those that are not static among the targets of the model's controls.
    explicit DrivenPoses(const Model& model);

    /// There is a course for each of the model's controls.
    void beginPart(std::span<const Course> courses, double seconds, State& state);
    void endPart(std::span<const Course> courses, State& state) const;

    /// Gives them the velocities with which such a part would begin, for the state at time 0 to show.
    void startVelocities(std::span<const Course> courses, double seconds, State& state);

private:
    struct TurningControl {
        Index control = 0;
        SetKey action;
    };

    struct DrivenBody {
        Index index = 0;
        std::array<Index, 3> position{noIndex, noIndex, noIndex}; ///< the control of each component
        std::vector<TurningControl> rotation{};
        bool pivots = false; ///< it turns about its frame's origin, and so is driven along every axis

        // Of the part under way: whether any control changes, and how the part will end.
        bool moves = false;
        Vec3 origin{}; ///< of the level's frame of it
        Vec3 originVelocity{};
        Vec3 spin{};

        [[nodiscard]] bool isDrivenAlong(int axis) const { return pivots || position[axis] != noIndex; }
    };

    void begin(DrivenBody& body, std::span<const Course> courses, double seconds, State& state) const;
    void end(const DrivenBody& body, std::span<const Course> courses, State& state) const;

    /// Sets the body's angular velocity, and returns its angular acceleration.
    Vec3 beginTurning(const DrivenBody& body, std::span<const Course> courses, double seconds,
                      State& state) const;
    void turn(const DrivenBody& body, std::span<const Course> courses, bool toEnd, State& state) const;

    const Model& model_;
    std::vector<DrivenBody> bodies_;
};

} // namespace ferretsim

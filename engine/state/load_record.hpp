// What bodies, joints and contacts went through within the latest step. The physics never reads it, and a run
// keeps it only if an observer asks.
#pragma once

#include "model/model.hpp"

#include <span>

namespace ferretsim {

struct State;

/// Which figure of a step is wanted.
enum class Figure : std::uint8_t { Mean, Lowest, Highest };

/// Of some columns, over the moments at which they were finite. A rigid impact is no such moment, and so
/// counts only towards the mean.
template <std::size_t Count>
class Extremes {
public:
    Extremes() {
        low_.fill(infinity);
        high_.fill(-infinity);
    }

    void include(const std::array<double, Count>& values) {
        for (std::size_t i = 0; i < Count; ++i) {
            low_[i] = min(low_[i], values[i]);
            high_[i] = max(high_[i], values[i]);
        }
    }

    [[nodiscard]] double of(std::size_t column, double mean, Figure figure) const {
        return figure == Figure::Lowest    ? min(low_[column], mean)
               : figure == Figure::Highest ? max(high_[column], mean)
                                           : mean;
    }

private:
    std::array<double, Count> low_{};
    std::array<double, Count> high_{};
};

/// What collider b does to collider a: forces, or impulses.
struct Push {
    Index colliderA = 0;
    Index colliderB = 0;
    Vec3 normal;
    Vec3 friction;
    Vec3 point;             ///< in the world
    double coefficient = 0; ///< of the friction in force
    bool sliding = false;
};

struct ContactRecord {
    Push sum;               ///< N·s; its point is the sum of the points, weighted like `normal`
    double normal = 0;      ///< N·s; the sum of the sizes
    double friction = 0;    ///< likewise
    Extremes<5> extremes{}; ///< of those two as forces, and of the whole force
};

struct PointRecord {
    Vec3 firstVelocity;
    Extremes<3> acceleration;
};

struct BodyRecord {
    PointRecord centre;
    double solvedSeconds = 0; ///< of the present part of the step; in the rest its stored forces have held
    std::vector<ContactRecord> contacts; ///< in which it is a, in the order of their colliders
    std::vector<Index> markers;
};

struct JointRecord {
    Extremes<10> extremes;  ///< of the force, torque, motor, the two vectors, and the power
    double work = 0;        ///< J by its motor,
    double workSeconds = 0; ///< in this much of the step
};

struct LoadRecord {
    bool kept = false; ///< if not, the rest is empty
    std::vector<BodyRecord> bodies;
    std::vector<PointRecord> markers;
    std::vector<JointRecord> joints;
    std::vector<Push> sweptImpulses; ///< for each of State::contacts, while a pile is advanced
};

/// Of a marker's origin.
Vec3 velocityOf(const Marker& marker, const State& state);

/// Empties the record for a step that begins now.
void beginLoadRecord(const Model& model, State& state);

/// Adds `weight` times the pushes, as impulses. Those of one pair of colliders follow each other. If they
/// were spread evenly over `seconds`, they count towards the extremes too.
void notePushes(const Model& model, State& state, std::span<const Push> pushes, double weight,
                double seconds = 0);

/// For a kick of that long, from the body's velocities `before` to those `after`.
void noteAcceleration(const Model& model, State& state, Index body, const BodyState& before,
                      const BodyState& after, double seconds);

void noteJointLoad(JointRecord& record, const Vec3& force, const Vec3& torque, double motor, double power);

/// A pile's driver adds to a contact's impulse after each of its kicks.
void noteSweptImpulse(State& state, Index contact, double normal, const Vec3& friction);

/// After that driver has advanced these pairs, moves their impulses to the record.
void collectSweptImpulses(const Model& model, State& state, std::span<const Index> pairs);

/// Ends a part of the step that has lasted `seconds`. Where no driver has run, the stored forces count.
void noteStoredForces(const Model& model, State& state, double seconds);

} // namespace ferretsim

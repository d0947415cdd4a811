#pragma once

#include "math/lane.hpp"
#include "model/joint.hpp"

namespace ferretsim {

/// What a joint does to body a, about its anchor and in world axes: impulses, or mean forces. It is a record
/// (see math/lane_record.hpp).
template <class T>
struct JointLoad {
    Vector3<T> linear;
    Vector3<T> angular;
    T force{};  ///< the sum of the sizes of the linear parts, which may be more than the size of their sum
    T torque{}; ///< likewise
    T motor{};  ///< its motor's part, signed

    /// Returns the size of the linear part.
    FERRETSIM_INLINE T add(const Vector3<T>& moreLinear, const Vector3<T>& moreAngular) {
        const T size = length(moreLinear);
        linear += moreLinear;
        angular += moreAngular;
        force += size;
        torque += length(moreAngular);
        return size;
    }

    FERRETSIM_INLINE JointLoad operator*(const T& k) const {
        return {linear * k, angular * k, force * k, torque * k, motor * k};
    }
};

struct GearState {
    Index builds = 0;  ///< the sum of its joints' when they last came into mesh
    double offset = 0; ///< as fitted then
    double force = 0;  ///< on the follower
};

struct JointState {
    /// One force for each coordinate and role; see dynamics/constraints/joint_rows.hpp.
    static constexpr int forceCount = 27;

    bool built = false; ///< the solver holds it
    bool broken = false;
    bool wasStruck = false; ///< by the timeline, since its last step; its rotor has yet to feel that
    Index builds = 0;       ///< how often it has been built

    /// The solver's note of which rows it has, a byte for each, or zeros if its settings are newer.
    std::array<std::uint8_t, 16> rowCodes{};

    /// Set when it is built: each end's anchor and axes in its body's inertial frame, or in the world. The
    /// joint's axis is their x.
    Pose frameA;
    Pose frameB;
    double twist = 0;       ///< radians about the axis, counting whole turns
    double tension = 0;     ///< N; its force, without sudden peaks
    JointLoad<double> load; ///< the mean over the last step in which it was awake, or over that step so far
    std::array<double, forceCount> forces{};

    double rotorRate = 0;    ///< if it was struck, its rate before that
    double restLength = 0;   ///< m; a Spring's
    double motorInertia = 0; ///< kg or kg·m²; of all that its position motor moves, when last measured

    double breakTime = 0; ///< s, once it is broken
    double breakLoad = 0; ///< N or N·m: what it would have carried
};

} // namespace ferretsim

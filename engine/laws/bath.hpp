#pragma once

#include "laws/added_mass.hpp"
#include "laws/drag.hpp"
#include "laws/fluid_region.hpp"

namespace ferretsim {

/// Of a dynamic body whose principal axes are those, with its locks.
WetMobility mobilityOf(const Body& body, const Mat3& axes, const AddedMass& added);

/// One dynamic rigid body, held at a pose in a level's fluids. Loads are about its centre of mass, and all is
/// in world axes. It keeps its storage from one body to the next.
class Bath {
public:
    /// It is dry until it is placed.
    void hold(const Model& model, const Settings& settings, Index body);

    void place(const BodyState& now);

    /// The same after a move. The body has had to set moving the fluid that it has newly met, as in a belly
    /// flop, and this returns the change of its velocity.
    Vec6 moveTo(const BodyState& now);

    /// From now on it answers with that mobility, whatever its pose, and feels no inertia of the fluid.
    void fixMobility(const WetMobility& mobility);

    [[nodiscard]] bool isWet() const { return !wet_.empty(); }
    [[nodiscard]] bool isAtSurface() const {
        return std::ranges::any_of(wet_, [](const WetPart& wet) { return wet.stiffness > 0; });
    }
    [[nodiscard]] const AddedMass& addedMass() const { return added_; }
    [[nodiscard]] const WetMobility& mobility() const { return mobility_; }

    /// From its weight, its constant loads and its buoyancy.
    [[nodiscard]] const Vec6& restingAcceleration() const { return resting_; }

    /// All that the fluids do to it, but for what they take to accelerate.
    [[nodiscard]] Vec6 loadAt(const Vec6& velocity) const;

    /// Over `seconds`, from all its loads, its damping, the winds that blow at `time` and one acceleration
    /// more. See laws/flow_kick.hpp.
    [[nodiscard]] Vec6 meanAcceleration(const Vec6& velocity, const Vec6& further, double time,
                                        double seconds) const;

    /// 1/s²; about the squared frequency of its quickest swing. Its loads change that fast with its pose.
    [[nodiscard]] double swingSquared(const Vec6& velocity) const;

    /// 1/s; about the highest rate at which its drag changes its velocity.
    [[nodiscard]] double dragRate(const Vec6& velocity) const;

    /// As divideAmongFluids returns.
    [[nodiscard]] double secondsToCross() const { return secondsToCross_; }

private:
    /// One shape's portion in one fluid.
    struct WetPart : Wetting {
        Mat3 axes;
        Vec3 arm;             ///< to where the flow pushes it
        Vec3 current;         ///< m/s
        double gained = 0;    ///< kg; how much more it displaces than at the last pose
        Vec3 slideMobility;   ///< 1/kg; the body's, for a force at the arm along each of the axes
        Vec3 turningMobility; ///< likewise about each
    };

    class Kick;

    void addPart(Index part, const BodyState& now);
    void findMobilities();
    /// rad/s²; what Euler's equations give the body alone. That comes with its drift, so a kick must supply
    /// what the fluid takes to follow.
    [[nodiscard]] Vec3 ownWobbleAt(const Vec3& spin) const;
    /// Of the flow alone. Adds to a bound on the rate at which it decays, and to its resistance, if given.
    Vec6 flowLoadAt(const Vec6& velocity, double& rate, Mat6* resistance) const;

    const Model* model_ = nullptr;
    const Settings* settings_ = nullptr;
    Index body_ = 0;
    Vec3 up_;
    double gravity_ = 0; ///< m/s²
    bool isFixed_ = false;

    Pose pose_;
    Mat3 axes_;
    std::vector<WetPart> wet_;
    std::vector<Portion> portions_;
    std::vector<double> shares_; ///< of each shape in each fluid
    Vec6 buoyancy_{};
    AddedMass added_;
    WetMobility mobility_;
    Vec6 resting_{};
    double secondsToCross_ = infinity;
    mutable std::optional<Vec6>
        lastFlow_; ///< its part of the last kick's acceleration, as a guess for the next
};

} // namespace ferretsim

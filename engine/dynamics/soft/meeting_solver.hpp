#pragma once

#include "dynamics/soft/meeting_row.hpp"
#include "dynamics/soft/soft_motion.hpp"

namespace ferretsim {

/// Solves an island's meetings together with its soft bodies' contacts with obstacles, by Gauss-Seidel from
/// the last forces. One sweep over everything is enough where little has changed. More go only over what
/// is unsettled, and are sped up by nonsmooth nonlinear conjugate gradients (Silcowitz-Hansen, Niebe and
/// Erleben, 2010), since a load passes through a light layer only a particle's worth at a time.
class MeetingSolver {
public:
    struct Kick {
        HalfKick half = HalfKick::BeforeDrift;
        double tau = 0;     ///< s; the part's length
        double seconds = 0; ///< for which the meetings' forces act
    };

    void load(const Island& island, std::span<SoftMotion> bodies);

    /// If no meeting pushes, this does to the bodies exactly what their own meetObstacles does.
    void solve(std::span<MeetingRow* const> rows, const Kick& kick);

    /// Whether a dynamic rigid body pressed on a meeting in the last solve. The contacts at the meetings then
    /// keep their forces too.
    [[nodiscard]] bool isPressed() const { return isPressed_; }

private:
    /// The conjugate direction of one row or contact, in the units of its own load.
    struct Heading {
        double normal = 0;
        Vec3 friction{};
        double normalChange = 0; ///< in the last sweep
        Vec3 frictionChange{};

        /// Moves the load on along it, and returns by how much.
        Vec3 extend(double momentum, const Vec3& direction, double& normalLoad, Vec3& frictionLoad);
    };

    struct FocusedRow {
        MeetingRow* row = nullptr;
        Heading heading{};
    };

    struct FocusedContact {
        ContactSolver solver;
        SoftContact* contact = nullptr;
        double mobility = 0; ///< 1/kg
        Heading heading{};
    };

    template <class Work>
    void withTethers(const Work& work);
    void improve(double residual);
    double sweepAll();
    [[nodiscard]] double excessWork();
    void pushAll(double share);
    void dropExcess();
    void mark(const MeetingRow& row, bool value);
    [[nodiscard]] bool isMarked(const SoftMotion& body, const SoftContact& contact) const;
    void focusOn(double threshold);
    double sweepFocus(double visits, double tolerance);
    void keepContacts();

    std::span<SoftMotion> bodies_;
    std::span<Particle> particles_; ///< all of the state's
    std::span<MeetingRow* const> rows_;
    Kick kick_;
    bool isPressed_ = false;
    std::vector<double> residuals_;   ///< m²/s²; of each row in the last sweep over all
    std::vector<std::uint8_t> marks_; ///< for each particle; clear between uses
    std::vector<FocusedRow> focusedRows_;
    std::vector<FocusedContact> focusedContacts_;
};

} // namespace ferretsim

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

private:
    struct Focused {
        MeetingRow* row = nullptr;
        double normalHeading = 0; ///< N; the conjugate direction
        Vec3 frictionHeading{};
        double normalChange = 0; ///< N, in the last sweep
        Vec3 frictionChange{};
    };

    struct FocusedContact {
        const SoftMotion* body = nullptr;
        SoftContact* contact = nullptr;
    };

    template <class Work>
    void withHeldParticles(const Work& work);
    double sweepAll(std::span<MeetingRow* const> rows);
    void focusOn(std::span<MeetingRow* const> rows, double threshold);
    double sweepFocus(double visits, double tolerance);
    void extrapolate(double momentum);

    std::span<SoftMotion> bodies_;
    std::span<Particle> particles_; ///< all of the state's
    Kick kick_;
    std::vector<double> residuals_;   ///< m²/s²; of each row in the last sweep over all
    std::vector<std::uint8_t> marks_; ///< for each particle; clear between calls
    std::vector<Focused> focus_;
    std::vector<FocusedContact> focusedContacts_;
};

} // namespace ferretsim

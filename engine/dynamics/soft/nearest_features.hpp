// The narrow phase among soft surfaces.
#pragma once

#include "dynamics/soft/patch_tree.hpp"
#include "laws/surface.hpp"
#include "state/state.hpp"

namespace ferretsim {

/// Two soft bodies, or one twice.
struct SoftCouple {
    const SoftBody* a = nullptr;
    const SoftBody* b = nullptr;
    std::span<const Particle> particles; ///< all of the state's

    [[nodiscard]] bool isSelf() const { return a == b; }

    /// m between the particles of the two when they touch.
    [[nodiscard]] double thickness() const;

    /// m; of either mesh.
    [[nodiscard]] double shortestSpacing() const;

    /// m between particles, beyond which there is no meeting with a gap of less than `margin`.
    [[nodiscard]] double reach(double margin) const;
};

/// A meeting, as it is found.
struct FoundMeeting {
    Meeting meeting;
    double thickness = 0; ///< m between its two points when they touch
};

/// Adds the places where the distance between two leaves has a local minimum, if the gap there is less than
/// `margin`. Other pairs of features are near only because those are, and would catch a surface that slides.
/// Returns how far the two may move before there can be another: the margin, or more if they are well apart.
double findMeetings(const SoftCouple& couple, const PatchPair& patches, double margin,
                    std::vector<FoundMeeting>& found);

/// Of a's point, less that of b's.
inline Vec3 differenceAt(const Meeting& meeting, std::span<const Particle> particles, Vec3 Particle::*what) {
    const auto term = [&](std::size_t i) {
        return particles[meeting.particles[i]].*what * meeting.weights[i];
    };
    return (term(0) + term(1)) + (term(2) + term(3));
}

/// m; negative if the two have passed through each other.
inline double distanceAt(const Meeting& meeting, std::span<const Particle> particles) {
    return dot(differenceAt(meeting, particles, &Particle::position), meeting.normal);
}

/// Where the two surfaces touch.
Vec3 pointOf(const Meeting& meeting, const SoftCouple& couple);

Surface surfaceAt(const Model& model, const State& state, const SoftCouple& couple, const Meeting& meeting);

} // namespace ferretsim

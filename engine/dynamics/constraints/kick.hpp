#pragma once

namespace ferretsim {

/// The kick before a drift of `tau`. Its rows start from their stored forces, which the nodes' velocities
/// must include already.
struct Kick {
    double tau = 0;
    double owed = 0; ///< s; the half kick after the last drift, if that was put off to be part of this one

    [[nodiscard]] double seconds() const { return owed + tau / 2; }
    /// Of its impulses, that belongs to the coming drift.
    [[nodiscard]] double ownShare() const { return tau / 2 / seconds(); }
};

} // namespace ferretsim

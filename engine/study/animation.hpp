#pragma once

#include "files/gltf/spool.hpp"
#include "files/pending_file.hpp"
#include "study/recorder.hpp"

namespace ferretsim {

/// Whether the name ends in .glb.
bool isAnimation(const std::filesystem::path& name);

/// A run as binary glTF, with a named node for each body and marker. A soft body's surface is a skin over its
/// particles, and a body that is disabled has no size.
class Animation final : public Observer {
public:
    /// The model must outlive it. Throws InputError or WriteError.
    Animation(const std::filesystem::path& name, const Level& level, const Model& model,
              const Selection& selection, Sampling sampling);

    void observe(const Instant& instant) override;

    /// Returns the name that the file has got, which is empty if there was nothing to write. Throws
    /// WriteError.
    std::filesystem::path finish(Completeness completeness);

private:
    class Scene;

    /// A body that is shown, and its first track. Those are its translation, rotation and scale, and then the
    /// translation of each particle.
    struct Shown {
        Index body = 0;
        std::size_t firstTrack = 0;
        Index particles = 0;
        Pose first{};
        Quat lastRotation{};
        bool startsEnabled = true;
        bool moves = false;
        bool vanishes = false;
    };

    void take(const State& state, Shown& shown);

    std::string name_;
    const Model& model_;
    Sampling sampling_;
    std::vector<Shown> shown_;
    PendingFile pending_;
    std::optional<TrackSpool> spool_;
    std::vector<float> sample_;
    float firstTime_ = 0, lastTime_ = 0;
    double reach_ = 1; ///< m: how far from the origin anything has been
};

} // namespace ferretsim

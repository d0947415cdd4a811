#pragma once

#include "dynamics/drivers.hpp"
#include "dynamics/joints/pattern_cache.hpp"

namespace ferretsim {

/// Hands islands to the drivers: small ones in batches that fill the lanes, side by side on the
/// threads; then the large piles in turn, each shared among the threads.
class IslandScheduler {
public:
    explicit IslandScheduler(VectorTarget target) : target_(target) {}

    [[nodiscard]] VectorTarget target() const { return target_; }

    void advance(std::span<const Island> islands, Workers& workers);

private:
    struct Waiting {
        const Island* island = nullptr;
        const JointPattern* pattern = nullptr;
    };

    struct Batch {
        std::span<const Island* const> islands;
        const JointPattern* pattern = nullptr;
    };

    struct ThreadDrivers {
        std::unique_ptr<Drivers> wide;
        std::unique_ptr<Drivers> scalar; ///< for an island that is alone in its batch, and may be large
    };

    void sortByDriver(std::span<const Island> islands, Index threads);
    void formBatches(Index lanes);

    VectorTarget target_;
    std::vector<ThreadDrivers> drivers_;
    PatternCache patterns_;
    std::vector<Waiting> waiting_;
    std::vector<Batch> batches_;
    std::vector<const Island*> exact_;
    std::vector<const Island*> smallPiles_;
    std::vector<const Island*> largePiles_;
};

} // namespace ferretsim

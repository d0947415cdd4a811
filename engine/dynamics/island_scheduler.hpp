#pragma once

#include "dynamics/drivers.hpp"

namespace ferretsim {

/// Hands islands to the drivers: small ones in batches that fill the lanes, side by side on the
/// threads; then the large piles in turn, each shared among the threads.
class IslandScheduler {
public:
    explicit IslandScheduler(VectorTarget target) : target_(target) {}

    void advance(std::span<const Island> islands, Workers& workers);

private:
    void sortByDriver(std::span<const Island> islands, Index threads);

    VectorTarget target_;
    std::vector<std::unique_ptr<Drivers>> drivers_; ///< for each thread
    std::vector<const Island*> exact_;
    std::vector<const Island*> smallPiles_;
    std::vector<const Island*> largePiles_;
};

} // namespace ferretsim

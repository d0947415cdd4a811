#pragma once

#include "model/model.hpp"
#include "study/page/thinned.hpp"

#include <map>
#include <span>

namespace ferretsim::page {

/// What a level does to its scene that no table shows: static bodies that are moved, bodies that come and go,
/// and explosions.
class SceneryLog {
public:
    struct Move {
        double time = 0;
        Pose frame;
    };

    struct Changes {
        Thinned<Move> moves;
        std::vector<double> switches; ///< the times at which it is enabled or disabled
        Pose pose;                    ///< the latest, as is the next
        bool isEnabled = true;
    };

    struct Blast {
        double time = 0;
        Explosion explosion;
    };

    /// With the explosions that have a time. The model must outlive it.
    explicit SceneryLog(const Model& model);

    /// Takes in the rest of the timeline. That needs no run, and is all there is unless the script has
    /// expressions.
    void followTimeline();

    /// Otherwise it is shown each step of a run, and each trigger that acts.
    void follow(double time, const Settings& settings, std::span<const BodyState> bodies);
    void noteTrigger(const Trigger& trigger, double time);

    /// Null if the script leaves the body alone.
    [[nodiscard]] const Changes* changesOf(Index body) const;
    [[nodiscard]] const std::vector<Blast>& blasts() const { return blasts_; }

private:
    void note(Index body, Changes& changes, double time, const Settings& settings,
              std::span<const BodyState> bodies) const;
    void noteBlast(const Change& change, double time);

    const Model* model_;
    std::map<Index, Changes> changes_;
    std::vector<Blast> blasts_;
};

} // namespace ferretsim::page

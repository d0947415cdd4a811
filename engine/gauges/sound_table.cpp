// One row for each emitter and listener: how loud the one is at the other, and how the place rings.
#include "gauges/sound/acoustics.hpp"
#include "gauges/table.hpp"
#include "level/types/list_types.hpp"
#include "state/state.hpp"

#include <numeric>

namespace ferretsim {
namespace {

Vec3 placeOfSound(const SoundPoint& point, const State& state) {
    return point.body == noIndex ? point.position : poseOf(state.bodies[point.body]) * point.position;
}

class SoundRows {
public:
    SoundRows(std::vector<Index> emitters, std::vector<Index> listeners, bool wantsReverb)
        : emitters_(std::move(emitters)), listeners_(std::move(listeners)), wantsReverb_(wantsReverb),
          reverbs_(listeners_.size()) {}

    void operator()(const Snapshot& now, Rows& rows) {
        const Model& model = now.model;
        const State& state = now.state;
        if (emitters_.empty() || listeners_.empty())
            return;
        const bool changed = obstacles_.update(model, state);
        if (wantsReverb_)
            updateReverbs(model, state, changed);
        for (const Index index : emitters_) {
            const SoundPoint& emitter = model.sound.emitters[index];
            const Vec3 from = placeOfSound(emitter, state);
            for (std::size_t i = 0; i < listeners_.size(); ++i) {
                const SoundPoint& listener = model.sound.listeners[listeners_[i]];
                const Vec3 to = placeOfSound(listener, state);
                const double distance = length(to - from);
                const double occlusion =
                    occlusionBetween(model, obstacles_, from, to, {emitter.body, listener.body});
                rows.add(emitter.name, listener.name, distance, occlusion,
                         emitter.level - spreadingLoss(distance) - occlusion, reverbs_[i].seconds);
            }
        }
    }

private:
    /// It takes thousands of rays, so it is kept while nothing moves.
    struct Reverb {
        std::optional<Vec3> place;
        double seconds = 0;
    };

    void updateReverbs(const Model& model, const State& state, bool obstaclesChanged) {
        for (std::size_t i = 0; i < listeners_.size(); ++i) {
            const Vec3 place = placeOfSound(model.sound.listeners[listeners_[i]], state);
            if (obstaclesChanged || reverbs_[i].place != place)
                reverbs_[i] = {place, reverbTimeAt(obstacles_, place)};
        }
    }

    std::vector<Index> emitters_;
    std::vector<Index> listeners_;
    bool wantsReverb_;
    Obstacles obstacles_;
    std::vector<Reverb> reverbs_; ///< for each of listeners_
};

/// The points that one of a measure's keys names, or without keys all.
std::vector<Index> selectedPoints(const std::vector<SoundPointSpec>& points, const Selection& selection,
                                  std::size_t key) {
    if (selection.keys.empty()) {
        std::vector<Index> all(points.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    try {
        const PathStep& name = selection.keys[key];
        return name.kind == PathStep::Kind::Number ? std::vector{positionIn(points.size(), name)}
                                                   : selectByName(points, name);
    } catch (const PathMismatch& mismatch) {
        throw InputError(std::string(key == 0 ? "among the emitters, " : "among the listeners, ") +
                         mismatch.what());
    }
}

RowReader selectSound(const Level& level, const Selection& selection) {
    const SoundSpec sound = level.sound.valueOr({});
    std::vector<Index> emitters = selectedPoints(sound.emitters, selection, 0);
    std::vector<Index> listeners = selectedPoints(sound.listeners, selection, 1);
    const bool several = emitters.size() * listeners.size() > 1;
    const bool wantsReverb = selection.quantity.empty() || selection.quantity == "reverbTime";
    return {SoundRows(std::move(emitters), std::move(listeners), wantsReverb), several};
}

} // namespace

const Table& soundTable() {
    static const Table table{{"sound",
                              RowSet::Fixed,
                              {"emitter", "listener"},
                              {{"distance", "m"}, {"occlusion", "dB"}, {"level", "dB"}, {"reverbTime", "s"}}},
                             selectSound};
    return table;
}

} // namespace ferretsim

#include "study/case_runner.hpp"

#include "dynamics/island_scheduler.hpp"
#include "model/compile.hpp"
#include "study/run.hpp"
#include "support/diagnostics.hpp"

#include <atomic>

namespace ferretsim {
namespace {

/// A thread runs as many cases at once as have this many bodies between them. That fills the lanes with
/// islands in like states, and still fits in the cache.
constexpr Index bodiesInRoom = 64;

/// A case takes up to this many steps that need no driver before the others have their turn.
constexpr int mostStepsAhead = 256;

/// Says whether the task got through. If not, the case is finished with its error.
template <class Task>
bool attempt(Seat& seat, std::int64_t index, const Task& task) {
    try {
        task();
        return true;
    } catch (const InputError& error) {
        constexpr std::string_view prefix = "error: ";
        const std::string line = describe(error.first());
        seat.finish(index, line.substr(line.starts_with(prefix) ? prefix.size() : 0), nullptr);
    } catch (const NonFiniteState& error) {
        seat.finish(index, error.what(), nullptr);
    }
    return false;
}

/// The cases that no thread has taken yet.
struct Queue {
    std::atomic<std::int64_t> next;
    std::int64_t end = 0;
    std::atomic<bool> stopped = false;
};

} // namespace

/// The cases that one thread keeps in step, so that their islands can share batches.
class CaseRunner::Room {
public:
    explicit Room(VectorTarget target) : execution_{1, target, false}, scheduler_(target) {}

    void seat(Index count, const MakeSeat& makeSeat) {
        while (countOf(desks_) < count)
            desks_.push_back(std::make_unique<Desk>(Desk{makeSeat(), {}, {}, {}}));
    }

    /// With no more than `most` cases at a time.
    void work(Queue& queue, Index most, const KeepGoing& keepGoing) {
        for (const auto& desk : desks_)
            desk->index.reset();
        while (!queue.stopped) {
            // Neighbouring cases that start together tend to need the same work at the same time.
            const auto busy =
                std::ranges::count_if(desks_, [](const auto& desk) { return desk->index.has_value(); });
            const bool admits = busy <= most / 8;
            if (busy == 0 && queue.next >= queue.end)
                return;
            islands_.clear();
            for (const auto& desk : std::span(desks_).first(most)) {
                if (admits && !desk->index)
                    takeCase(*desk, queue);
                beginStep(*desk);
            }
            scheduler_.advance(islands_, alone_);
            for (const auto& desk : desks_)
                if (desk->index)
                    tryAt(*desk, [&] { desk->run->endStep(); });
            if (keepGoing && !keepGoing())
                queue.stopped = true;
        }
    }

private:
    struct Desk {
        std::unique_ptr<Seat> seat;
        Model model;
        std::unique_ptr<Run> run;
        std::optional<std::int64_t> index; ///< of the case that is running
        bool compiled = false;             ///< whether the model is that of the seat's last level
    };

    template <class Task>
    static void tryAt(Desk& desk, const Task& task) {
        if (desk.index && !attempt(*desk.seat, *desk.index, task))
            desk.index.reset();
    }

    /// Finishes the desk's case if it ends first.
    void beginStep(Desk& desk) {
        bool goesOn = false;
        tryAt(desk, [&] { goesOn = runAhead(*desk.run); });
        if (goesOn)
            return;
        if (const std::optional<std::int64_t> index = std::exchange(desk.index, std::nullopt))
            desk.seat->finish(*index, {}, &desk.run->state());
    }

    /// Up to the first step that has islands, which is begun. False if the run ends first.
    bool runAhead(Run& run) {
        for (int steps = 1; run.show(); ++steps) {
            const std::span<const Island> islands = run.beginStep();
            if (!islands.empty() || steps == mostStepsAhead) {
                std::ranges::copy(islands, std::back_inserter(islands_));
                return true;
            }
            run.endStep();
        }
        return false;
    }

    void takeCase(Desk& desk, Queue& queue) {
        const std::int64_t index = queue.next < queue.end ? queue.next++ : queue.end;
        if (index >= queue.end)
            return;
        desk.index = index;
        tryAt(desk, [&] {
            const bool wasCompiled = std::exchange(desk.compiled, false);
            const Level& level = desk.seat->prepare(index);
            if (wasCompiled && desk.seat->changedOnlyWorld())
                compileWorld(level, desk.model);
            else
                compile(level, desk.model);
            desk.compiled = true;
            if (desk.run)
                desk.run->restart();
            else
                desk.run = std::make_unique<Run>(desk.model, execution_);
            desk.run->start(desk.seat->start(desk.model));
        });
    }

    Execution execution_;
    IslandScheduler scheduler_;
    Workers alone_{1};
    std::vector<std::unique_ptr<Desk>> desks_;
    std::vector<Island> islands_;
};

CaseRunner::CaseRunner(MakeSeat makeSeat, const Execution& execution)
    : makeSeat_(std::move(makeSeat)), execution_(execution), workers_(execution.threads) {}

CaseRunner::~CaseRunner() = default;

bool CaseRunner::run(std::int64_t begin, std::int64_t end, const KeepGoing& keepGoing) {
    for (; begin < end && (seatsInRoom_ == 0 || begin + 1 == end); ++begin)
        if (!runAlone(begin, keepGoing))
            return false;
    if (begin == end)
        return true;

    const auto rooms = static_cast<Index>(std::min<std::int64_t>(workers_.threads(), end - begin));
    const auto seats = static_cast<Index>(std::min<std::int64_t>(seatsInRoom_, (end - begin) / rooms));
    for (Index room = 0; room < rooms; ++room) {
        if (room == countOf(rooms_))
            rooms_.push_back(std::make_unique<Room>(execution_.target));
        rooms_[room]->seat(seats, makeSeat_);
    }
    Queue queue{begin, end};
    workers_.forShares(rooms, [&](Index room) { rooms_[room]->work(queue, seats, keepGoing); });
    return !queue.stopped;
}

// The first case tells how large the level is. It has all the threads, as does a case without company.
bool CaseRunner::runAlone(std::int64_t index, const KeepGoing& keepGoing) {
    if (!loneSeat_)
        loneSeat_ = makeSeat_();
    Model model;
    std::optional<Run> run;
    bool ended = true;
    const bool ran = attempt(*loneSeat_, index, [&] {
        compile(loneSeat_->prepare(index), model);
        ended = run.emplace(model, execution_).toEnd(loneSeat_->start(model), [&](double /*done*/) {
            return !keepGoing || keepGoing();
        });
        const Index size = model.softBodies.empty() ? countOf(model.colliders) : bodiesInRoom;
        seatsInRoom_ = std::max<Index>(bodiesInRoom / std::max<Index>(size, 1), 1);
    });
    if (ran && ended && run)
        loneSeat_->finish(index, {}, &run->state());
    return ended;
}

} // namespace ferretsim

#pragma once

#include "observe/observer.hpp"
#include "observe/onset.hpp"
#include "observe/reducer.hpp"
#include "simulation/moment.hpp"

namespace ferretsim {

/// s
struct Window {
    double from = 0;
    double to = infinity; ///< or the end of the run

    auto operator<=>(const Window&) const = default;
};

/// A part of a measure that looks at a time or a stretch of the run, such as x@1 or max(x). When that is
/// over, it leaves its result in a held node.
class Watch {
public:
    /// Keeps the rows as they are.
    struct Sample {};

    using Method = std::variant<Sample, Reducer, Onset>;

    /// The rows of all the operands go to the method.
    Watch(const GaugeGraph& graph, Method method, std::vector<Index> operands, Window window, Index held);

    [[nodiscard]] const GaugeTraits& traits() const { return traits_; }

    [[nodiscard]] Index held() const { return held_; }

    /// Before each run. Throws InputError if that is too short.
    void start(const Clock& clock, GaugeGraph& graph);

    /// As for an Observer.
    [[nodiscard]] std::int64_t nextWanted(std::int64_t seen) const {
        return phase_ == Phase::Following ? seen + 1
               : phase_ == Phase::Waiting ? first_.steps
                                          : std::numeric_limits<std::int64_t>::max();
    }

    /// `between` keeps the latest state between two steps, for the next watch that wants the same.
    void observe(const Instant& instant, GaugeGraph& graph, std::unique_ptr<State>& between);

private:
    enum class Phase : std::uint8_t { Waiting, Following, Done };

    void take(const Snapshot& now, GaugeGraph& graph);
    void takeEvents(Reducer& reducer, const GaugeGraph& graph) const;
    void finish(GaugeGraph& graph);

    Method method_;
    std::vector<Index> operands_;
    std::vector<Index> schedule_;
    Index events_ = noIndex; ///< the column whose rows those of the operand are, if they are events
    Index held_;
    Window window_;
    GaugeTraits traits_;

    Phase phase_ = Phase::Done;
    Moment first_;
    Moment last_;
};

} // namespace ferretsim

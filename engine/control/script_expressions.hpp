#pragma once

#include "gauges/gauge.hpp"

namespace ferretsim {

/// The expressions of a level's controls and triggers, with the two things that only they have: integral(x)
/// since time 0, and events, which are true in the step in which they happen and can be counted. What those
/// remember is in the state, and so are the parameters, which a program may set between steps.
class ScriptExpressions {
public:
    /// The level must outlive it.
    explicit ScriptExpressions(const Level& level) : level_(level) {}

    /// Returns its number. Throws InputError, which says where in the text the mistake is.
    Index add(std::string_view text);

    [[nodiscard]] bool readsState(Index expression) const { return expressions_[expression].readsState; }
    [[nodiscard]] bool readsTime(Index expression) const {
        return expressions_[expression].gauge.traits().readsTime ||
               !expressions_[expression].integrals.empty();
    }
    [[nodiscard]] bool needsHistory() const { return needsHistory_; }
    [[nodiscard]] bool needsLoads() const { return needsLoads_; }

    void start(ScriptState& memory);

    /// These two bring the integrals and the events up to date.
    void beginStep(const Snapshot& now, ScriptState& memory);
    void endStep(const Snapshot& now, ScriptState& memory);

    /// Straight after one of those.
    double read(Index expression, const Snapshot& now) {
        return expressions_[expression].gauge.read(now, inputs_);
    }

    /// Whether one of the events that it names has happened in the latest step.
    [[nodiscard]] bool hasRecentEvent(Index expression, const ScriptState& memory) const;

    /// For one that does not read the state, at a time within the step that is under way.
    double at(Index expression, double time, const State& state);

private:
    struct Expression {
        Gauge gauge;
        std::optional<Formula> ofTime; ///< the same for most that read no state, and quicker
        bool readsState = false;
        std::vector<Index> integrals; ///< those that are not inside another
        std::vector<Index> events;
    };

    /// It comes after those inside it.
    struct Integral {
        Index integrand = 0;
        Index input = 0;
    };

    struct EventPath {
        Gauge count;     ///< of those in the state's history
        Index input = 0; ///< whether it is recent; the next input is its count
    };

    struct ReadParameter {
        Index place = 0; ///< in Level::parameters
        Index input = 0;
    };

    class OwnBinder;
    class TimeBinder;

    Index add(const Term& term);
    std::optional<Meaning> bindParameter(const Term& term);
    double integralAt(Index integral, double time, const State& state);
    void loadInputs(const ScriptState& memory);

    const Level& level_;
    std::vector<Expression> expressions_;
    std::vector<Integral> integrals_;
    std::vector<EventPath> events_;
    std::vector<ReadParameter> parameters_;
    std::vector<double> inputs_{0}; ///< the first is the time
    bool needsHistory_ = false;
    bool needsLoads_ = false;
};

} // namespace ferretsim

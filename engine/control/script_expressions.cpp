#include "control/script_expressions.hpp"

#include "control/parameters.hpp"
#include "level/spec/level.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

/// As opposed to a column of one, such as its value.
bool isWholeEvent(const Term& term) {
    const Path& path = term.path;
    return term.is(Term::Kind::Column) && equalIgnoringCase(path.front().text, "events") &&
           (path.size() < 2 || path.size() <= 1 + eventsTable().keyCount(path[1]));
}

bool hasAggregate(const Term& root) {
    bool found = false;
    forEachTerm(root, [&](const Term& term) {
        found = found || aggregateOf(term);
        return !found;
    });
    return found;
}

} // namespace

/// For a term that a gauge has accepted, and that reads no state.
class ScriptExpressions::TimeBinder final : public Binder {
public:
    /// `integrals` are the inputs of the term's own, from left to right.
    TimeBinder(ScriptExpressions& owner, std::span<const Index> integrals)
        : owner_(owner), integrals_(integrals) {}

    std::optional<Meaning> bind(const Term& term) override {
        if (term.isCallOf("integral"))
            return Input{integrals_[bound_++]};
        if (term.is(Term::Kind::Call)) {
            const std::vector<CurveSpec>& curves = owner_.level_.curves;
            const auto curve = std::ranges::find(curves, term.name, &CurveSpec::name);
            return curve != curves.end() ? std::optional<Meaning>(curve->built) : std::nullopt;
        }
        return term.name == "time" ? Input{0} : owner_.bindParameter(term);
    }

    void offerNames(const Term& /*unknown*/, NearMiss& /*nearMiss*/) const override {}

private:
    ScriptExpressions& owner_;
    std::span<const Index> integrals_;
    std::size_t bound_ = 0;
};

// NOLINTBEGIN(misc-no-recursion): deepestExpression bounds how integrals nest.
class ScriptExpressions::OwnBinder final : public Binder {
public:
    explicit OwnBinder(ScriptExpressions& owner) : owner_(owner) {}

    std::optional<Meaning> bind(const Term& term) override {
        if (term.isCallOf("integral"))
            return bindIntegral(term);
        if (isWholeEvent(term))
            return Input{bindEvent(term)};
        if (term.isCallOf("count") && term.operands.size() == 1 && isWholeEvent(term.operands.front()))
            return Input{bindEvent(term.operands.front()) + 1};
        return owner_.bindParameter(term);
    }

    void offerNames(const Term& unknown, NearMiss& nearMiss) const override {
        if (unknown.is(Term::Kind::Call))
            nearMiss.offer("integral");
    }

    Expression finish(Gauge gauge) {
        const bool readsState = readsState_ || gauge.traits().readsState || !events_.empty();
        return {std::move(gauge), std::nullopt, readsState, std::move(integrals_), std::move(events_)};
    }

private:
    Input bindIntegral(const Term& call) {
        if (call.operands.size() != 1)
            throw ExpressionError(call, "integral() takes 1 value, and has " +
                                            std::to_string(call.operands.size()));
        const Index integrand = owner_.add(call.operands.front());
        readsState_ = readsState_ || owner_.readsState(integrand);
        integrals_.push_back(countOf(owner_.integrals_));
        owner_.integrals_.push_back({integrand, countOf(owner_.inputs_)});
        owner_.inputs_.push_back(0);
        return {owner_.integrals_.back().input};
    }

    Index bindEvent(const Term& path) {
        const Term count{.kind = Term::Kind::Call,
                         .name = "count",
                         .operands = {path},
                         .begin = path.begin,
                         .end = path.end};
        events_.push_back(countOf(owner_.events_));
        owner_.events_.push_back({Gauge(owner_.level_, count), countOf(owner_.inputs_)});
        owner_.inputs_.resize(owner_.inputs_.size() + 2);
        owner_.needsHistory_ = true;
        return owner_.events_.back().input;
    }

    ScriptExpressions& owner_;
    bool readsState_ = false;
    std::vector<Index> integrals_;
    std::vector<Index> events_;
};

Index ScriptExpressions::add(std::string_view text) {
    return explaining(text, [&] { return add(parseExpression(text, knownNamesOf(level_))); });
}

Index ScriptExpressions::add(const Term& term) {
    OwnBinder binder(*this);
    Gauge gauge(level_, term, &binder);
    needsHistory_ = needsHistory_ || gauge.traits().needsHistory;
    needsLoads_ = needsLoads_ || gauge.traits().needsLoads;
    Expression& added = expressions_.emplace_back(binder.finish(std::move(gauge)));
    if (!added.readsState && !hasAggregate(term)) {
        std::vector<Index> inputs(added.integrals.size());
        std::ranges::transform(added.integrals, inputs.begin(),
                               [&](Index each) { return integrals_[each].input; });
        TimeBinder timeBinder(*this, inputs);
        added.ofTime.emplace(term, timeBinder);
    }
    return countOf(expressions_) - 1;
}

double ScriptExpressions::at(Index expression, double time, const State& state) {
    Expression& own = expressions_[expression];
    for (const Index integral : own.integrals)
        inputs_[integrals_[integral].input] = integralAt(integral, time, state);
    inputs_.front() = time;
    return own.ofTime ? (*own.ofTime)(inputs_) : own.gauge.at(time, inputs_);
}

// By the midpoint rule, from the start of the step.
double ScriptExpressions::integralAt(Index integral, double time, const State& state) {
    const double sum = state.script.integrals[integral].sum;
    const double seconds = time - state.stepStart;
    return seconds > 0 ? sum + seconds * at(integrals_[integral].integrand, time - seconds / 2, state) : sum;
}
// NOLINTEND(misc-no-recursion)

std::optional<Meaning> ScriptExpressions::bindParameter(const Term& term) {
    const Index place = parameterPlaceOf(level_, term);
    if (place == noIndex)
        return std::nullopt;
    const auto known = std::ranges::find(parameters_, place, &ReadParameter::place);
    if (known != parameters_.end())
        return Input{known->input};
    parameters_.push_back({place, countOf(inputs_)});
    inputs_.push_back(0);
    return Input{parameters_.back().input};
}

void ScriptExpressions::start(ScriptState& memory) {
    memory.parameters = parameterValuesOf(level_);
    memory.integrals.resize(integrals_.size());
    memory.events.resize(events_.size());
    loadInputs(memory);
}

void ScriptExpressions::loadInputs(const ScriptState& memory) {
    for (const ReadParameter& parameter : parameters_)
        inputs_[parameter.input] = memory.parameters[parameter.place];
    for (std::size_t i = 0; i < integrals_.size(); ++i)
        inputs_[integrals_[i].input] = memory.integrals[i].sum;
    for (std::size_t i = 0; i < events_.size(); ++i) {
        inputs_[events_[i].input] = memory.events[i].recent > 0 ? 1 : 0;
        inputs_[events_[i].input + 1] = memory.events[i].count;
    }
}

void ScriptExpressions::beginStep(const Snapshot& now, ScriptState& memory) {
    for (std::size_t i = 0; i < events_.size(); ++i)
        memory.events[i].later = events_[i].count.read(now) - memory.events[i].noted;
    loadInputs(memory);
    for (std::size_t i = 0; i < integrals_.size(); ++i)
        if (readsState(integrals_[i].integrand))
            memory.integrals[i].integrand = read(integrals_[i].integrand, now);
}

void ScriptExpressions::endStep(const Snapshot& now, ScriptState& memory) {
    for (std::size_t i = 0; i < events_.size(); ++i) {
        EventTally& tally = memory.events[i];
        tally.noted = events_[i].count.read(now);
        tally.recent = tally.noted + tally.later;
        tally.count += tally.recent;
    }
    // From the outside in, since each needs the sums inside it as they were.
    for (Index i = countOf(integrals_); i-- > 0;)
        if (!readsState(integrals_[i].integrand))
            memory.integrals[i].sum = integralAt(i, now.state.time, now.state);
    loadInputs(memory);
    // From the inside out, by the trapezoidal rule, unless the integrand is already a mean over the step.
    for (std::size_t i = 0; i < integrals_.size(); ++i) {
        const Index integrand = integrals_[i].integrand;
        if (!readsState(integrand))
            continue;
        IntegralState& integral = memory.integrals[i];
        const double last = read(integrand, now);
        const double mean =
            expressions_[integrand].gauge.traits().overStep ? last : (integral.integrand + last) / 2;
        integral.sum += mean * (now.state.time - now.state.stepStart);
        inputs_[integrals_[i].input] = integral.sum;
    }
}

bool ScriptExpressions::hasRecentEvent(Index expression, const ScriptState& memory) const {
    return std::ranges::any_of(expressions_[expression].events,
                               [&](Index event) { return memory.events[event].recent > 0; });
}

} // namespace ferretsim

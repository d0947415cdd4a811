#include "observe/measure_plan.hpp"

#include "level/spec/level.hpp"

#include <algorithm>
#include <list>

namespace ferretsim {
namespace {

/// Of named measures, reductions and times inside each other. Each takes a few kilobytes of stack.
constexpr std::size_t deepestMeasure = 512;

constexpr auto reductionWords =
    std::to_array<std::pair<std::string_view, Reduction>>({{"sum", Reduction::Sum},
                                                           {"count", Reduction::Count},
                                                           {"max", Reduction::Max},
                                                           {"min", Reduction::Min},
                                                           {"argmax", Reduction::ArgMax},
                                                           {"argmin", Reduction::ArgMin},
                                                           {"mean", Reduction::Mean},
                                                           {"rms", Reduction::Rms},
                                                           {"integral", Reduction::Integral}});

/// Empty for min(a, b) and max(a, b), which are plain arithmetic.
std::optional<Reduction> reductionOf(const Term& call) {
    for (const auto& [word, reduction] : reductionWords)
        if (call.isCallOf(word) && (call.operands.size() < 2 || (word != "min" && word != "max")))
            return reduction;
    return std::nullopt;
}

const Term& onlyOperandOf(const Term& call) {
    if (call.operands.size() != 1)
        throw ExpressionError(call, call.name + "() takes 1 value, and has " +
                                        std::to_string(call.operands.size()));
    return call.operands.front();
}

/// Where a term stands, which decides what min(), max(), mean() and an event's path mean there.
struct TermSetting {
    enum class Kind : std::uint8_t {
        Run,    ///< the three go over time and rows, and an event is the first of its kind
        Moment, ///< under @t, the three go over rows
        Rows    ///< inside a reduction, they do so too, and each event is a row
    };

    Kind kind = Kind::Run;
    Window window{};

    auto operator<=>(const TermSetting&) const = default;
};

/// A mistake in a named measure, already explained, on its way past the terms that use that.
struct MistakeInMeasure : std::runtime_error {
    MistakeInMeasure(const std::string& measure, const std::string& explained)
        : runtime_error(explained), name(&measure) {}

    const std::string* name;
};

// NOLINTBEGIN(misc-no-recursion): deepestMeasure bounds it.
class MeasurePlanner {
public:
    MeasurePlanner(const Level& level, std::span<const MeasureRequest> requests, MeasurePlan& plan)
        : level_(level), plan_(plan), graph_(plan.graph) {
        for (const NamedExpression& measure : level.measures)
            definitions_[measure.name].text = measure.text;
        for (const MeasureRequest& request : requests)
            if (!request.name.empty())
                definitions_[request.name] = {request.text, &request};
    }

    /// Throws InputError.
    Index add(const MeasureRequest& request) {
        open_.clear();
        depth_ = 0;
        const auto named = definitions_.find(request.heading());
        if (isReservedName(request.name))
            throw InputError(inQuotes(request.name) +
                             " has a meaning of its own; give the measure another name");
        if (!request.name.empty() && named->second.request != &request)
            throw InputError("there are two measures named " + inQuotes(request.name));
        try {
            if (named != definitions_.end())
                return addNamed(named->first, {});
            return explaining(request.text, [&] { return addWhole(parsed(request.text), {}); });
        } catch (const MistakeInMeasure& mistake) {
            throw InputError(
                (*mistake.name == request.name ? "" : "in the measure " + inQuotes(*mistake.name) + ", ") +
                mistake.what());
        }
    }

private:
    struct Definition {
        std::string_view text;
        const MeasureRequest* request = nullptr;
        const Term* term = nullptr;
    };

    class SettingBinder final : public Binder {
    public:
        SettingBinder(MeasurePlanner& planner, const TermSetting& setting)
            : planner_(planner), setting_(setting) {}

        std::optional<Meaning> bind(const Term& term) override {
            const std::optional<Index> node = planner_.nodeOnce(term, setting_);
            return node ? std::optional<Meaning>(Input{*node}) : std::nullopt;
        }

        void offerNames(const Term& unknown, NearMiss& nearMiss) const override {
            if (unknown.is(Term::Kind::Call)) {
                nearMiss.offer("when");
                for (const auto& [word, reduction] : reductionWords)
                    nearMiss.offer(word);
            } else {
                for (const auto& [name, definition] : planner_.definitions_)
                    nearMiss.offer(name);
            }
        }

    private:
        MeasurePlanner& planner_;
        TermSetting setting_;
    };

    const Term& parsed(std::string_view text) {
        return terms_.emplace_back(parseExpression(text, knownNamesOf(level_)));
    }

    Index addTerm(const Term& term, const TermSetting& setting, Index like = noIndex) {
        if (++depth_ > deepestMeasure)
            throw ExpressionError(term, "measures are nested deeper than the limit of " +
                                            std::to_string(deepestMeasure));
        SettingBinder binder(*this, setting);
        const Index node = graph_.add(level_, term, binder, like);
        --depth_;
        return node;
    }

    Index addWhole(const Term& term, const TermSetting& setting) {
        const Index node = addTerm(term, setting);
        graph_.requireOneNumber(node, term);
        return node;
    }

    /// `name` is a key of the definitions.
    Index addNamed(const std::string& name, const TermSetting& setting) {
        if (const auto known = namedNodes_.find({&name, setting}); known != namedNodes_.end())
            return known->second;
        Definition& definition = definitions_[name];
        open_.push_back(&name);
        try {
            if (definition.term == nullptr)
                definition.term = &parsed(definition.text);
            const Index node = addWhole(*definition.term, setting);
            open_.pop_back();
            return namedNodes_[{&name, setting}] = node;
        } catch (const ExpressionError& error) {
            throw MistakeInMeasure(name, error.explain(definition.text));
        }
    }

    /// when() goes through its condition twice, and must find the same watches.
    std::optional<Index> nodeOnce(const Term& term, const TermSetting& setting) {
        if (const auto known = termNodes_.find({&term, setting}); known != termNodes_.end())
            return known->second;
        return termNodes_[{&term, setting}] = nodeFor(term, setting);
    }

    /// Empty for what means the same in any expression of the state.
    std::optional<Index> nodeFor(const Term& term, const TermSetting& setting) {
        if (term.is(Term::Kind::Name))
            return nodeForName(term, setting);
        if (term.is(Term::Kind::At))
            return addAt(term);
        if (term.is(Term::Kind::Column)) {
            if (setting.kind == TermSetting::Kind::Rows ||
                !equalIgnoringCase(term.path.front().text, "events"))
                return std::nullopt;
            return addWatch(term, Reducer(Reduction::First, Series::Events),
                            {addTerm(term, {TermSetting::Kind::Rows})}, setting.window);
        }
        if (term.isCallOf("when"))
            return addWhen(term, setting);
        if (const std::optional<Reduction> reduction = reductionOf(term))
            return addReduction(term, *reduction, setting);
        if (const auto curve = std::ranges::find(level_.curves, term.name, &CurveSpec::name);
            curve != level_.curves.end())
            plan_.curves[curve->name] = curve->built;
        return std::nullopt;
    }

    std::optional<Index> nodeForName(const Term& term, TermSetting setting) {
        const auto named = definitions_.find(term.name);
        const bool isMeasure = named != definitions_.end() && !isReservedName(term.name);
        if (const Parameter* parameter = parameterNamed(level_, term.name)) {
            if (isMeasure && (open_.empty() || open_.back() != &named->first))
                throw ExpressionError(term,
                                      inQuotes(term.name) + " is both a parameter and a measure; rename one");
            plan_.parameters[parameter->name] = parameter->value;
            return std::nullopt;
        }
        if (!isMeasure)
            return std::nullopt;
        if (const auto first = std::ranges::find(open_, &named->first); first != open_.end()) {
            const bool isDirect = *first == open_.back();
            throw ExpressionError(term, "the measure " + inQuotes(term.name) + " uses itself" +
                                            (isDirect ? "" : ", through " + inQuotes(**std::next(first))));
        }
        // Inside a reduction it keeps the meaning that it has alone.
        setting.kind = setting.kind == TermSetting::Kind::Rows ? TermSetting::Kind::Run : setting.kind;
        return addNamed(named->first, setting);
    }

    double timeOf(const Term& term) {
        const std::optional<double> time = graph_.constantOf(addTerm(term, {}));
        if (!time)
            throw ExpressionError(
                term,
                "a time after @ must be known before the run, so it can use only numbers and parameters");
        if (!std::isfinite(*time) || *time < 0)
            throw ExpressionError(term,
                                  "expected a time of 0 seconds or more after @, not " + numberText(*time));
        return *time;
    }

    Index addAt(const Term& at) {
        const double time = timeOf(at.operands[1]);
        if (at.operands.size() == 2) {
            const Index operand = addTerm(at.operands[0], {TermSetting::Kind::Moment, {0, time}});
            return addWatch(at, Watch::Sample{}, {operand}, {time, time}, graph_.addHeld(operand, time));
        }
        const Window window{time, timeOf(at.operands[2])};
        if (window.to < window.from)
            throw ExpressionError(at.operands[2], "this stretch of time ends before it begins");
        const Index node = addTerm(at.operands[0], {TermSetting::Kind::Run, window});
        if (changes(node))
            throw ExpressionError(
                at, "this has many values in that time; write the stretch after a max(), mean() "
                    "or the like, as in max(x)@1..2");
        return node;
    }

    Index addWhen(const Term& call, const TermSetting& setting) {
        const Term& condition = onlyOperandOf(call);
        const Index truth = addTerm(condition, {TermSetting::Kind::Rows});
        if (graph_.traits(truth).needsHistory)
            throw ExpressionError(
                call, "an event takes no when(); its path alone gives the time when it first happened");
        Onset onset(graph_, condition, truth,
                    [&](const Term& part) { return addTerm(part, {TermSetting::Kind::Rows}, truth); });
        std::vector<Index> nodes = onset.nodes();
        return addWatch(call, std::move(onset), std::move(nodes), setting.window);
    }

    Index addReduction(const Term& call, Reduction reduction, const TermSetting& setting) {
        const bool isTotal = reduction == Reduction::Sum || reduction == Reduction::Count;
        const Index operand =
            addTerm(onlyOperandOf(call), {TermSetting::Kind::Rows, isTotal ? setting.window : Window{}});
        if (graph_.traits(operand).needsHistory)
            return addOverEvents(call, reduction, operand, setting.window);
        if (const std::optional<Aggregate> aggregate = aggregateOf(call)) {
            if (isTotal || !changes(operand) ||
                (setting.kind != TermSetting::Kind::Run && graph_.hasPattern(operand)))
                return graph_.addAggregate(*aggregate, operand);
            if (setting.kind == TermSetting::Kind::Moment)
                throw ExpressionError(call,
                                      "at one time, " + call.name +
                                          "() goes over the rows of a pattern, and this "
                                          "has none; for the run up to then, write @0.. before the time");
        }
        const Series series = graph_.traits(operand).overStep ? Series::StepMeans : Series::Points;
        return addWatch(call, Reducer(reduction, series), withinSteps(operand, reduction), setting.window);
    }

    /// The extremes of a load look inside the steps.
    std::vector<Index> withinSteps(Index operand, Reduction reduction) {
        const bool rises = reduction == Reduction::Max || reduction == Reduction::ArgMax;
        if (!rises && reduction != Reduction::Min && reduction != Reduction::ArgMin)
            return {operand};
        const std::optional<Index> same =
            graph_.addWithFigure(level_, operand, rises ? Figure::Highest : Figure::Lowest);
        if (!same || graph_.isColumn(operand))
            return {same.value_or(operand)};
        // A formula can have its extreme at either end of the load's range, or between them.
        return {operand, *same,
                graph_.addWithFigure(level_, operand, rises ? Figure::Lowest : Figure::Highest)
                    .value_or(operand)};
    }

    Index addOverEvents(const Term& call, Reduction reduction, Index operand, const Window& window) {
        const bool readsOthers = std::ranges::any_of(graph_.partsOf({&operand, 1}), [&](Index part) {
            return changes(part) && !graph_.traits(part).needsHistory;
        });
        if (readsOthers || graph_.patternCount(operand) > 1)
            throw ExpressionError(
                call, call.name + "() goes over these events, so it can read nothing else that changes");
        if (reduction == Reduction::Integral)
            throw ExpressionError(call,
                                  "an event takes no time, so it has no integral; use sum() or count()");
        // An event counts even if its time or its value is 0.
        if (reduction == Reduction::Count && graph_.isColumn(operand))
            operand = addTerm(parsed("1"), {}, operand);
        return addWatch(call, Reducer(reduction, Series::Events), {operand}, window);
    }

    Index addWatch(const Term& term, Watch::Method method, std::vector<Index> operands, const Window& window,
                   Index held = noIndex) {
        for (const Index part : graph_.partsOf(operands))
            if (const auto known = knownAt_.find(part);
                known != knownAt_.end() && known->second > window.from)
                throw ExpressionError(
                    term, "this needs a value that is known only later in the run, which is gone through "
                          "once; a part of it must end before the rest begins, as in max(x - x@0)");
        held = held == noIndex ? graph_.addHeld() : held;
        knownAt_[held] = window.to;
        plan_.watches.emplace_back(graph_, std::move(method), std::move(operands), window, held);
        plan_.owners.push_back(plan_.roots.size());
        return held;
    }

    [[nodiscard]] bool changes(Index node) const {
        return graph_.traits(node).readsState || graph_.traits(node).readsTime;
    }

    const Level& level_;
    MeasurePlan& plan_;
    GaugeGraph& graph_;
    std::map<std::string, Definition> definitions_;
    std::list<Term> terms_;
    std::map<std::pair<const std::string*, TermSetting>, Index> namedNodes_;
    std::map<std::pair<const Term*, TermSetting>, std::optional<Index>> termNodes_;
    std::map<Index, double> knownAt_;      ///< s; for each held node
    std::vector<const std::string*> open_; ///< the named measures that are being added, the outermost first
    std::size_t depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

bool MeasurePlan::suits(const Level& level) const {
    const auto hasParameter = [&](const auto& taken) {
        const Parameter* parameter = parameterNamed(level, taken.first);
        return parameter != nullptr && parameter->value == taken.second;
    };
    const auto hasCurve = [&](const auto& taken) {
        const auto curve = std::ranges::find(level.curves, taken.first, &CurveSpec::name);
        return curve != level.curves.end() && curve->built == taken.second;
    };
    return std::ranges::all_of(parameters, hasParameter) && std::ranges::all_of(curves, hasCurve);
}

MeasurePlan planMeasures(const Level& level, std::span<const MeasureRequest> requests,
                         Diagnostics& diagnostics) {
    MeasurePlan plan;
    MeasurePlanner planner(level, requests, plan);
    for (const MeasureRequest& request : requests) {
        try {
            plan.roots.push_back(planner.add(request));
        } catch (const InputError& error) {
            diagnostics.add(request.error(error.first().message).first());
            if (!diagnostics.keepsErrors())
                break;
        }
    }
    return plan;
}

} // namespace ferretsim

// From terms to the nodes of a graph.
#include "gauges/body_selection.hpp"
#include "gauges/graph.hpp"
#include "gauges/joint_selection.hpp"
#include "level/spec/level.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// In the order of Aggregate.
constexpr auto aggregateWords = std::to_array<std::string_view>({"sum", "count", "min", "max", "mean"});

/// A hundred milliseconds of arithmetic, in every step.
constexpr std::size_t mostPairsOfRows = 10'000'000;

/// distance(a, b), written out in columns.
Term distanceInColumns(const Term& call) {
    if (call.operands.size() != 2)
        throw ExpressionError(call, "distance() takes the names of two bodies or markers");
    Term length{.kind = Term::Kind::Call, .name = "hypot", .begin = call.begin};
    for (const char* axis : {"x", "y", "z"}) {
        Term difference{.kind = Term::Kind::Operator, .name = "-"};
        for (const Term& entity : call.operands)
            difference.operands.push_back({.kind = Term::Kind::Column,
                                           .path = {{PathStep::Kind::Word, "bodies"},
                                                    {PathStep::Kind::Word, entity.name},
                                                    {PathStep::Kind::Word, axis}},
                                           .begin = entity.begin});
        length.operands.push_back(std::move(difference));
    }
    return length;
}

/// The same for two paths only if they pick the same rows or the same column.
std::string pathKey(std::span<const PathStep> steps) {
    std::string text;
    for (const PathStep& step : steps)
        text += std::string(step.kind == PathStep::Kind::Number ? "#"
                            : step.isPattern()                  ? "*"
                                                                : "")
                    .append(jsonQuoted(step.text));
    return text;
}

} // namespace

std::optional<Aggregate> aggregateOf(const Term& term) {
    for (std::size_t i = 0; i < aggregateWords.size(); ++i)
        if (term.isCallOf(aggregateWords[i]) && term.operands.size() == 1)
            return static_cast<Aggregate>(i);
    return std::nullopt;
}

KnowsName knownNamesOf(const Level& level) {
    return [&level](std::string_view name) {
        const PathStep step{PathStep::Kind::Word, std::string(name)};
        return !bodiesMatching(level, step).empty() || !jointsMatching(level, step).empty() ||
               std::ranges::any_of(level.zones,
                                   [&](const ZoneSpec& zone) { return step.matches(zone.name); });
    };
}

// NOLINTBEGIN(misc-no-recursion): deepestExpression bounds it.

/// Finds all meanings before the formula is compiled, so that the compiler is not on the stack meanwhile.
class GaugeGraph::TermBinder final : public Binder {
public:
    TermBinder(GaugeGraph& graph, const Level& level, Binder& first)
        : graph_(graph), level_(level), first_(first) {}

    void lookUp(const Term& root) {
        forEachTerm(root, [&](const Term& term) {
            if (term.is(Term::Kind::Number) || term.is(Term::Kind::Operator))
                return true;
            const std::optional<Meaning> meaning = meaningOf(term);
            if (!meaning)
                return !term.is(Term::Kind::At);
            const auto* node = std::get_if<Input>(&*meaning);
            meanings_.emplace(&term, node != nullptr ? argumentFor(node->slot) : *meaning);
            return std::holds_alternative<std::shared_ptr<const Curve>>(*meaning);
        });
    }

    std::optional<Meaning> bind(const Term& term) override {
        const auto found = meanings_.find(&term);
        return found != meanings_.end() ? std::optional(found->second) : std::nullopt;
    }

    void offerNames(const Term& unknown, NearMiss& nearMiss) const override {
        first_.offerNames(unknown, nearMiss);
        if (unknown.is(Term::Kind::Call)) {
            for (const std::string_view word : aggregateWords)
                nearMiss.offer(word);
            nearMiss.offer("distance");
            for (const CurveSpec& curve : level_.curves)
                nearMiss.offer(curve.name);
        } else {
            nearMiss.offer("time");
            for (const Parameter& parameter : level_.parameters)
                nearMiss.offer(parameter.name);
        }
    }

    [[nodiscard]] const std::vector<Index>& inputs() const { return inputs_; }

private:
    Meaning argumentFor(Index node) {
        if (const std::optional<double> constant = graph_.constantOf(node))
            return *constant;
        const auto place = static_cast<Index>(std::ranges::find(inputs_, node) - inputs_.begin());
        if (place == countOf(inputs_))
            inputs_.push_back(node);
        return Input{place};
    }

    std::optional<Meaning> meaningOf(const Term& term) {
        try {
            if (std::optional<Meaning> meaning = first_.bind(term))
                return meaning;
            if (term.is(Term::Kind::Column))
                return Input{graph_.addColumn(level_, term.path, Figure::Mean)};
        } catch (const InputError& error) {
            throw ExpressionError(term, error.first().message);
        }
        if (term.is(Term::Kind::Call))
            return meaningOfCall(term);
        if (term.is(Term::Kind::Name) && term.name == "time")
            return Input{graph_.push({.kind = Kind::Time, .traits = {.readsTime = true}})};
        if (const Parameter* parameter =
                term.is(Term::Kind::Name) ? parameterNamed(level_, term.name) : nullptr)
            return parameter->value;
        if (term.is(Term::Kind::Name) && namesInPathTo(term.name))
            throw ExpressionError(term, expectedPathInto(tableNamed(term.name).layout));
        return std::nullopt;
    }

    std::optional<Meaning> meaningOfCall(const Term& call) {
        if (const std::optional<Aggregate> aggregate = aggregateOf(call)) {
            const Index operand = graph_.add(level_, call.operands.front(), first_);
            if (*aggregate >= Aggregate::Min && graph_.patternCount(operand) == 0)
                throw ExpressionError(call,
                                      "here " + call.name +
                                          "() goes over the rows of a pattern, and this has none; only a "
                                          "measure can look over the run");
            return Input{graph_.addAggregate(*aggregate, operand)};
        }
        if (call.isCallOf("sum") || call.isCallOf("count") || call.isCallOf("mean"))
            throw ExpressionError(call, call.name + "() takes 1 value, and has " +
                                            std::to_string(call.operands.size()));
        if (call.isCallOf("distance"))
            return Input{addDistance(call)};
        const auto curve = std::ranges::find(level_.curves, call.name, &CurveSpec::name);
        if (curve == level_.curves.end())
            return std::nullopt;
        if (!curve->built)
            throw ExpressionError(call, "the curve " + inQuotes(call.name) + " has a mistake");
        return curve->built;
    }

    /// `first_` is not asked, because it may remember terms and these do not last.
    Index addDistance(const Term& call) {
        struct Silent final : Binder {
            std::optional<Meaning> bind(const Term& /*term*/) override { return std::nullopt; }
            void offerNames(const Term& /*unknown*/, NearMiss& /*nearMiss*/) const override {}
        } silent;
        return graph_.add(level_, distanceInColumns(call), silent);
    }

    GaugeGraph& graph_;
    const Level& level_;
    Binder& first_;
    std::map<const Term*, Meaning> meanings_;
    std::vector<Index> inputs_;
};

Index GaugeGraph::add(const Level& level, const Term& term, Binder& first, Index like) {
    TermBinder binder(*this, level, first);
    binder.lookUp(term);
    const std::optional<Meaning> whole = binder.bind(term);
    if (whole && std::holds_alternative<Input>(*whole) &&
        (like == noIndex || nodes_[like].patterns == nodes_[binder.inputs().front()].patterns))
        return binder.inputs().front();
    return addFormula(term, Formula(term, binder), binder.inputs(), like);
}
// NOLINTEND(misc-no-recursion)

Index GaugeGraph::push(Node node) {
    for (const Index input : node.inputs)
        node.traits.include(traits(input));
    node.extents.assign(node.patterns.size(), 0);
    arguments_.resize(std::max(arguments_.size(), node.inputs.size()));
    nodes_.push_back(std::move(node));
    values_.push_back(emptyValue);
    return countOf(nodes_) - 1;
}

Index GaugeGraph::patternFor(const Pattern& pattern) {
    const auto place =
        static_cast<Index>(std::ranges::find(patterns_, pattern.key, &Pattern::key) - patterns_.begin());
    if (place == countOf(patterns_)) {
        patterns_.push_back(pattern);
        cursors_.push_back(0);
    }
    return place;
}

Index GaugeGraph::addColumn(const Level& level, const Path& path, Figure figure) {
    const std::pair identity(pathKey(path), figure);
    if (const auto found = columns_.find(identity); found != columns_.end())
        return found->second;
    const Probe& probe = probes_.emplace_back(level, path, figure);
    Node node{.kind = Kind::Column,
              .traits = {true, false, probe.needsLoads(), probe.timed(), probe.overStep()},
              .probe = countOf(probes_) - 1,
              .path = path};
    const auto keys = std::span(path).subspan(1, probe.keyCount());
    const bool wildcard = std::ranges::any_of(keys, &PathStep::isPattern);
    if (probe.several() || wildcard || !probe.steady())
        node.patterns = {patternFor({std::string(probe.subject()) + pathKey(keys), probe.several(), wildcard,
                                     probe.steady(), std::max<std::size_t>(probe.cells().size(), 1)})};
    else if (!probe.cells().empty())
        node.cell = probe.cells().front();
    return columns_[identity] = push(std::move(node));
}

Index GaugeGraph::addFormula(const Term& term, Formula formula, std::vector<Index> inputs, Index like) {
    Node node{.kind = Kind::Formula, .formula = std::move(formula), .inputs = std::move(inputs)};
    if (like != noIndex && patternCount(like) > 0) {
        node.patterns = nodes_[like].patterns;
        // They tell how many rows there are. A formula's own inputs do so without its being evaluated.
        const std::vector<Index> sources =
            nodes_[like].kind == Kind::Formula ? nodes_[like].inputs : std::vector{like};
        node.inputs.insert(node.inputs.end(), sources.begin(), sources.end());
    }
    if (node.inputs.empty()) {
        const Index constant = push({.kind = Kind::Constant});
        values_[constant] = node.formula({});
        return constant;
    }
    for (const Index input : node.inputs)
        for (const Index pattern : nodes_[input].patterns)
            if (std::ranges::count(node.patterns, pattern) == 0)
                node.patterns.push_back(pattern);
    requireFewRows(node, term);
    return push(std::move(node));
}

void GaugeGraph::requireFewRows(const Node& node, const Term& term) const {
    std::size_t several = 0;
    std::size_t rowCount = 1;
    for (const Index pattern : node.patterns) {
        several += patterns_[pattern].several ? 1 : 0;
        rowCount *= patterns_[pattern].knownRows;
    }
    if (several > 2)
        throw ExpressionError(term,
                              "this has more than two different patterns; put some in a sum(), min() or "
                              "max() of their own");
    if (rowCount > mostPairsOfRows)
        throw ExpressionError(term, "its two patterns make " + std::to_string(rowCount) +
                                        " pairs of rows, which is past the limit of " +
                                        std::to_string(mostPairsOfRows));
}

Index GaugeGraph::addAggregate(Aggregate aggregate, Index operand) {
    return push({.kind = Kind::Aggregate, .aggregate = aggregate, .inputs = {operand}});
}

Index GaugeGraph::addHeld() {
    return push({});
}

Index GaugeGraph::addHeld(Index like, double time) {
    Node node;
    for (const Index index : nodes_[like].patterns) {
        Pattern pattern = patterns_[index];
        // Rows that come and go are other rows at another time.
        pattern.key += pattern.steady ? "" : std::string("@").append(numberText(time));
        pattern.steady = true;
        node.patterns.push_back(patternFor(pattern));
    }
    return push(std::move(node));
}

std::optional<Index> GaugeGraph::addWithFigure(const Level& level, Index node, Figure figure) {
    std::vector<Index> parts = partsOf({&node, 1});
    std::erase_if(parts, [&](Index part) { return !traits(part).overStep; });
    const auto isFormula = [&](Index part) { return nodes_[part].kind == Kind::Formula; };
    if (parts.empty() || !std::all_of(parts.begin() + 1, parts.end(), isFormula))
        return std::nullopt;
    std::map<Index, Index> twins{{parts.front(), addColumn(level, Path(nodes_[parts.front()].path), figure)}};
    for (const Index part : std::span(parts).subspan(1)) {
        Node twin = nodes_[part];
        for (Index& input : twin.inputs)
            input = twins.contains(input) ? twins[input] : input;
        twins[part] = push(std::move(twin));
    }
    return twins[node];
}

void GaugeGraph::requireOneNumber(Index node, const Term& term) const {
    if (std::ranges::any_of(nodes_[node].patterns, [&](Index each) { return patterns_[each].several; }))
        throw ExpressionError(term, "this stands for several numbers; name one, or put it in max(), min(), "
                                    "mean(), sum() or count()");
}

} // namespace ferretsim

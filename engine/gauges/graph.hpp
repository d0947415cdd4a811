// Expressions of a state, as nodes that may share their parts. Gauges and measures are both made of these.
#pragma once

#include "expression/formula.hpp"
#include "expression/parser.hpp"
#include "gauges/probe.hpp"

#include <map>

namespace ferretsim {

struct GaugeTraits {
    bool readsState = false;
    bool readsTime = false;
    bool needsLoads = false;   ///< the run must keep its load record
    bool needsHistory = false; ///< it reads the events of the latest step
    bool overStep = false;     ///< it reads a mean over the latest step, which has no value at time 0

    void include(const GaugeTraits& part) {
        readsState |= part.readsState;
        readsTime |= part.readsTime;
        needsLoads |= part.needsLoads;
        needsHistory |= part.needsHistory;
        overStep |= part.overStep;
    }
};

/// What boils the rows of one moment down to a number.
enum class Aggregate : std::uint8_t { Sum, Count, Min, Max, Mean };

/// Empty unless the term is a call of one, with one operand.
std::optional<Aggregate> aggregateOf(const Term& term);

/// For parsing an expression about this level, which must outlive it.
KnowsName knownNamesOf(const Level& level);

/// A node is one number, or has a row for each entity that a pattern fits. Paths with the same pattern speak
/// of the same row, and with two patterns there is a row for each pair. A node comes after all that it uses.
class GaugeGraph {
public:
    /// `first` is asked of each term before anything else, and an Input from it is a node. If `like` is
    /// given, it has every pattern of the term, and the new node has its rows. Throws ExpressionError.
    Index add(const Level& level, const Term& term, Binder& first, Index like = noIndex);

    Index addAggregate(Aggregate aggregate, Index operand);

    /// A number that is set by hold().
    Index addHeld();

    /// Likewise, with the rows that `like` has at that time.
    Index addHeld(Index like, double time);

    /// The node as it is when its load has that figure of the step. Empty unless it reads just one load, row
    /// by row, since two loads need not have their extremes at once.
    std::optional<Index> addWithFigure(const Level& level, Index node, Figure figure);

    /// Throws ExpressionError if it stands for several.
    void requireOneNumber(Index node, const Term& term) const;

    [[nodiscard]] const GaugeTraits& traits(Index node) const { return nodes_[node].traits; }
    [[nodiscard]] std::size_t patternCount(Index node) const { return nodes_[node].patterns.size(); }
    [[nodiscard]] bool isColumn(Index node) const { return nodes_[node].kind == Kind::Column; }

    /// Whether it has a wildcard or stands for several rows. The shapes of one contact do not count.
    [[nodiscard]] bool hasPattern(Index node) const;

    /// Whether the nth row is about the same thing at every time.
    [[nodiscard]] bool isSteady(Index node) const;

    /// If it is only one column of one body or joint.
    [[nodiscard]] std::optional<Cell> cellOf(Index node) const;

    /// If it depends on nothing.
    [[nodiscard]] std::optional<double> constantOf(Index node) const;

    /// The roots and all that they use, rising. A held node uses nothing.
    [[nodiscard]] std::vector<Index> partsOf(std::span<const Index> roots) const;

    /// Those of them that have to be evaluated.
    [[nodiscard]] std::vector<Index> scheduleFor(std::span<const Index> roots) const;

    /// `now` may be null if none reads the state.
    void evaluate(std::span<const Index> schedule, const Snapshot* now, double time);

    void hold(Index held, double value);
    void holdCopy(Index held, Index node);

    /// That of its first row, or NaN if it has none.
    [[nodiscard]] double value(Index node) const { return values_[node]; }

    [[nodiscard]] std::span<const double> rows(Index node) const {
        return nodes_[node].patterns.empty() ? std::span(&values_[node], 1) : std::span(nodes_[node].rows);
    }

    /// s; of a row of a column of events.
    [[nodiscard]] double eventTime(Index column, std::size_t row) const {
        return probes_[nodes_[column].probe].time(row);
    }

private:
    enum class Kind : std::uint8_t { Constant, Held, Time, Column, Formula, Aggregate };

    struct Pattern {
        std::string key;
        bool several = false;
        bool wildcard = false;
        bool steady = true;
        std::size_t knownRows = 1; ///< or 1 if that is not known before the run
    };

    struct Node {
        Kind kind = Kind::Held;
        Aggregate aggregate = Aggregate::Sum;
        GaugeTraits traits{};
        Cell cell{}; ///< of a column that has no pattern, if its table has cells
        Index probe = noIndex;
        Formula formula{};
        std::vector<Index> inputs{};
        std::vector<Index> patterns{};      ///< the rows of the last run fastest
        std::vector<std::size_t> extents{}; ///< how many rows each has now
        std::vector<double> rows{};
        Path path{}; ///< of a column
    };

    class TermBinder;

    Index push(Node node);
    Index patternFor(const Pattern& pattern);
    Index addColumn(const Level& level, const Path& path, Figure figure);
    Index addFormula(const Term& term, Formula formula, std::vector<Index> inputs, Index like);
    void requireFewRows(const Node& node, const Term& term) const;

    double readColumn(Node& node, const Snapshot& now);
    double applyFormula(Node& node);
    double applyToRows(Node& node);
    [[nodiscard]] double aggregated(const Node& node) const;

    std::vector<Node> nodes_;
    std::vector<double> values_; ///< for each node
    std::vector<Probe> probes_;
    std::vector<Pattern> patterns_;
    std::vector<std::size_t> cursors_; ///< for each pattern, the row that a formula is at
    std::vector<double> arguments_;    ///< of that formula
    std::map<std::pair<std::string, Figure>, Index> columns_;
};

} // namespace ferretsim

#pragma once

#include "gauges/graph.hpp"

namespace ferretsim {

/// Finds when a condition first holds for any of its rows. Between two steps, the sides of each comparison
/// are taken to move in straight lines.
class Onset {
public:
    /// `truth` is the node of `condition`. `addPart` gives the node, with the same rows, of a term inside it.
    Onset(const GaugeGraph& graph, const Term& condition, Index truth,
          const std::function<Index(const Term&)>& addPart);

    /// Those that must be evaluated before add().
    [[nodiscard]] const std::vector<Index>& nodes() const { return nodes_; }

    void reset();

    /// Times rise from call to call.
    void add(double time, const GaugeGraph& graph);

    [[nodiscard]] bool settled() const { return !std::isnan(result_); }

    /// s; NaN if it has never held.
    [[nodiscard]] double result() const { return result_; }

private:
    /// The condition in postfix order, with each `not` moved into the tests under it.
    struct Clause {
        enum class Kind : std::uint8_t { Test, Above, Below, Both, Either };

        Kind kind = Kind::Test;
        bool wanted = true;    ///< what a test or a comparison has to give
        bool orEqual = false;  ///< of a comparison
        std::size_t place = 0; ///< of a test's node, or of the first of a comparison's two

        [[nodiscard]] bool holds(double left, double right) const;
    };

    [[nodiscard]] double ageOf(const Clause& test, const GaugeGraph& graph, std::size_t row) const;
    double age(const GaugeGraph& graph, std::size_t row);

    std::vector<Index> nodes_;
    std::vector<Clause> clauses_;
    bool steady_; ///< whether a row is about the same thing at every time
    std::vector<double> stack_;

    std::vector<double> before_; ///< at the last time, for each row, the value of each node
    double lastTime_ = 0;
    double result_ = emptyValue;
};

} // namespace ferretsim

#pragma once

#include "gauges/graph.hpp"

namespace ferretsim {

/// An expression of the present state that gives one number. It may use table columns, distance(), sum(),
/// count(), min(), max() and mean() over the rows of a pattern, parameters, curves and `time`. The path of an
/// event stands for those of the latest step.
///
/// Names are looked up once, and parameters and curves are taken as they are then. It serves any model of a
/// level that lists the same entities. Reading writes to its own storage, so each thread needs a copy.
class Gauge {
public:
    /// `first` is asked of each term before anything else. An Input from it is a place among the `extra`
    /// numbers of read(). Throws ExpressionError.
    Gauge(const Level& level, const Term& term, Binder* first = nullptr);

    /// Throws InputError, which says where in the text the mistake is.
    Gauge(const Level& level, std::string_view text, Binder* first = nullptr);

    /// What it depends on, apart from the extra numbers.
    [[nodiscard]] const GaugeTraits& traits() const { return graph_.traits(root_); }

    /// NaN if it is empty. Only the tables of contacts, events, wind, fluid and sound may allocate.
    double read(const Snapshot& now, std::span<const double> extra = {}) {
        return cell_ ? cell_->read(now) : evaluate(&now, now.state.time, extra);
    }

    /// For one that does not read the state, at any time.
    double at(double time, std::span<const double> extra = {}) { return evaluate(nullptr, time, extra); }

private:
    class ExtraBinder;

    double evaluate(const Snapshot* now, double time, std::span<const double> extra);

    std::optional<Cell> cell_; ///< if that is all there is to it
    GaugeGraph graph_;
    std::vector<std::pair<Index, Index>> extras_; ///< a place among the extra numbers, and its node
    Index root_ = 0;
    std::vector<Index> schedule_;
};

} // namespace ferretsim

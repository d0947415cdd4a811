// Evaluating the nodes. graph_binding.cpp makes them.
#include "gauges/graph.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace ferretsim {

bool GaugeGraph::hasPattern(Index node) const {
    return std::ranges::any_of(nodes_[node].patterns, [&](Index each) {
        return patterns_[each].several || patterns_[each].wildcard;
    });
}

bool GaugeGraph::isSteady(Index node) const {
    return std::ranges::all_of(nodes_[node].patterns, [&](Index each) { return patterns_[each].steady; });
}

std::optional<Cell> GaugeGraph::cellOf(Index node) const {
    return nodes_[node].cell.reader != nullptr ? std::optional(nodes_[node].cell) : std::nullopt;
}

std::optional<double> GaugeGraph::constantOf(Index node) const {
    return nodes_[node].kind == Kind::Constant ? std::optional(values_[node]) : std::nullopt;
}

std::vector<Index> GaugeGraph::partsOf(std::span<const Index> roots) const {
    std::set<Index> pending(roots.begin(), roots.end());
    std::vector<Index> parts;
    while (!pending.empty()) {
        parts.push_back(pending.extract(std::prev(pending.end())).value());
        pending.insert(nodes_[parts.back()].inputs.begin(), nodes_[parts.back()].inputs.end());
    }
    std::ranges::reverse(parts);
    return parts;
}

std::vector<Index> GaugeGraph::scheduleFor(std::span<const Index> roots) const {
    std::vector<Index> parts = partsOf(roots);
    std::erase_if(parts, [&](Index part) { return nodes_[part].kind <= Kind::Held; });
    return parts;
}

void GaugeGraph::evaluate(std::span<const Index> schedule, const Snapshot* now, double time) {
    for (const Index index : schedule) {
        Node& node = nodes_[index];
        if (node.cell.reader != nullptr)
            values_[index] = node.cell.read(*now);
        else if (node.kind == Kind::Column)
            values_[index] = readColumn(node, *now);
        else if (node.kind == Kind::Formula)
            values_[index] = node.patterns.empty() ? applyFormula(node) : applyToRows(node);
        else
            values_[index] = node.kind == Kind::Time ? time : aggregated(node);
    }
}

void GaugeGraph::hold(Index held, double value) {
    values_[held] = value;
    // One row that is empty, and not no rows, so that a sum of it is empty too.
    nodes_[held].rows.assign(nodes_[held].patterns.empty() ? 0 : 1, value);
    std::ranges::fill(nodes_[held].extents, 1);
}

void GaugeGraph::holdCopy(Index held, Index node) {
    values_[held] = values_[node];
    nodes_[held].rows = nodes_[node].rows;
    nodes_[held].extents = nodes_[node].extents;
}

double GaugeGraph::readColumn(Node& node, const Snapshot& now) {
    probes_[node.probe].read(now, node.rows);
    std::ranges::fill(node.extents, node.rows.size());
    return node.rows.empty() ? emptyValue : node.rows.front();
}

double GaugeGraph::applyFormula(Node& node) {
    for (std::size_t i = 0; i < node.inputs.size(); ++i)
        arguments_[i] = values_[node.inputs[i]];
    return node.formula(arguments_);
}

double GaugeGraph::applyToRows(Node& node) {
    // A pattern can fit more rows in one table than in another, which has no markers. Those come last.
    for (const Index pattern : node.patterns)
        cursors_[pattern] = std::numeric_limits<std::size_t>::max();
    for (const Index input : node.inputs)
        for (std::size_t k = 0; k < nodes_[input].patterns.size(); ++k) {
            std::size_t& fewest = cursors_[nodes_[input].patterns[k]];
            fewest = std::min(fewest, nodes_[input].extents[k]);
        }
    std::size_t count = 1;
    for (std::size_t k = 0; k < node.patterns.size(); ++k)
        count *= node.extents[k] = std::exchange(cursors_[node.patterns[k]], 0);

    node.rows.resize(count);
    for (double& result : node.rows) {
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const Node& input = nodes_[node.inputs[i]];
            std::size_t row = 0;
            for (std::size_t k = 0; k < input.patterns.size(); ++k)
                row = row * input.extents[k] + cursors_[input.patterns[k]];
            arguments_[i] = rows(node.inputs[i])[row];
        }
        result = node.formula(arguments_);
        for (std::size_t k = node.patterns.size(); k-- > 0;) {
            std::size_t& cursor = cursors_[node.patterns[k]];
            if (++cursor < node.extents[k])
                break;
            cursor = 0;
        }
    }
    if (count > 0)
        return node.rows.front();

    // if() can have a value although a contact in its other branch is not there.
    const bool several =
        std::ranges::any_of(node.patterns, [&](Index each) { return patterns_[each].several; });
    const double lone = several ? emptyValue : applyFormula(node);
    if (!std::isnan(lone)) {
        node.rows.push_back(lone);
        std::ranges::fill(node.extents, 1);
    }
    return lone;
}

double GaugeGraph::aggregated(const Node& node) const {
    const Index operand = node.inputs.front();
    const std::span<const double> all = rows(operand);
    const auto size = static_cast<double>(all.size());
    if (std::ranges::any_of(all, [](double value) { return std::isnan(value); }))
        return emptyValue;
    switch (node.aggregate) {
    case Aggregate::Sum:
        return std::accumulate(all.begin(), all.end(), 0.0);
    case Aggregate::Count: // An event counts even if its time or its value is 0.
        return isColumn(operand) && traits(operand).needsHistory
                   ? size
                   : size - static_cast<double>(std::ranges::count(all, 0.0));
    case Aggregate::Min:
        return all.empty() ? emptyValue : std::ranges::min(all);
    case Aggregate::Max:
        return all.empty() ? emptyValue : std::ranges::max(all);
    case Aggregate::Mean:
        return all.empty() ? emptyValue : std::accumulate(all.begin(), all.end(), 0.0) / size;
    }
    return emptyValue;
}

} // namespace ferretsim

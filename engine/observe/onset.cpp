#include "observe/onset.hpp"

#include <algorithm>

namespace ferretsim {

Onset::Onset(const GaugeGraph& graph, const Term& condition, Index truth,
             const std::function<Index(const Term&)>& addPart)
    : steady_(graph.isSteady(truth)) {
    std::vector<std::pair<const Term*, bool>> pending{{&condition, true}};
    while (!pending.empty()) {
        const auto [term, wanted] = pending.back();
        pending.pop_back();
        const std::string_view sign =
            steady_ && term->is(Term::Kind::Operator) ? std::string_view(term->name) : "";
        if (sign == "not") {
            pending.emplace_back(&term->operands.front(), !wanted);
        } else if (sign == "and" || sign == "or") {
            clauses_.push_back({(sign == "and") == wanted ? Clause::Kind::Both : Clause::Kind::Either});
            for (const Term& operand : term->operands)
                pending.emplace_back(&operand, wanted);
        } else if (sign.starts_with('<') || sign.starts_with('>')) {
            clauses_.push_back({sign.starts_with('>') ? Clause::Kind::Above : Clause::Kind::Below, wanted,
                                sign.ends_with('='), nodes_.size()});
            nodes_.insert(nodes_.end(), {addPart(term->operands.front()), addPart(term->operands.back())});
        } else {
            clauses_.push_back({Clause::Kind::Test, wanted, false, nodes_.size()});
            nodes_.push_back(term == &condition ? truth : addPart(*term));
        }
    }
    std::ranges::reverse(clauses_);
}

void Onset::reset() {
    before_.clear();
    result_ = emptyValue;
}

void Onset::add(double time, const GaugeGraph& graph) {
    std::size_t rows = graph.rows(nodes_.front()).size();
    for (const Index node : nodes_)
        rows = std::min(rows, graph.rows(node).size());
    if (before_.size() != rows * nodes_.size() || !steady_)
        before_.assign(rows * nodes_.size(), emptyValue);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::span before = std::span(before_).subspan(row * nodes_.size(), nodes_.size());
        if (const double share = age(graph, row); share >= 0) {
            const bool wasEmpty = std::ranges::any_of(before, [](double value) { return std::isnan(value); });
            const double onset = wasEmpty ? time : time - (time - lastTime_) * share;
            result_ = settled() ? std::min(result_, onset) : onset;
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i)
            before[i] = graph.rows(nodes_[i])[row];
    }
    lastTime_ = time;
}

bool Onset::Clause::holds(double left, double right) const {
    if (kind == Kind::Test)
        return (left != 0) == wanted;
    return (left == right ? orEqual : (left > right) == (kind == Kind::Above)) == wanted;
}

/// The share of the latest step for which it has held, −1 if it does not hold, or NaN if it is empty.
double Onset::ageOf(const Clause& test, const GaugeGraph& graph, std::size_t row) const {
    const std::size_t last = test.place + (test.kind == Clause::Kind::Test ? 0 : 1);
    const double left = graph.rows(nodes_[test.place])[row];
    const double right = graph.rows(nodes_[last])[row];
    if (std::isnan(left) || std::isnan(right))
        return emptyValue;
    if (!test.holds(left, right))
        return -1;
    const double leftBefore = before_[row * nodes_.size() + test.place];
    const double rightBefore = before_[row * nodes_.size() + last];
    if (test.holds(leftBefore, rightBefore))
        return 1;
    const double share = (left - right) / ((left - leftBefore) - (right - rightBefore));
    return test.kind == Clause::Kind::Test || std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0);
}

double Onset::age(const GaugeGraph& graph, std::size_t row) {
    stack_.clear();
    for (const Clause& clause : clauses_) {
        if (clause.kind != Clause::Kind::Both && clause.kind != Clause::Kind::Either) {
            stack_.push_back(ageOf(clause, graph, row));
            if (std::isnan(stack_.back()))
                return emptyValue;
            continue;
        }
        const double other = stack_.back();
        stack_.pop_back();
        stack_.back() = clause.kind == Clause::Kind::Both ? std::min(stack_.back(), other)
                                                          : std::max(stack_.back(), other);
    }
    return stack_.back();
}

} // namespace ferretsim

#include "observe/onset.hpp"

#include <algorithm>

namespace ferretsim {

Onset::Onset(const GaugeGraph& graph, const Term& condition, Index truth,
             const std::function<Index(const Term&)>& addPart)
    : nodes_{truth} {
    std::vector<std::pair<const Term*, bool>> pending;
    if (graph.isSteady(truth))
        pending.emplace_back(&condition, true);
    while (!pending.empty()) {
        const auto [term, wanted] = pending.back();
        pending.pop_back();
        const std::string_view sign = term->is(Term::Kind::Operator) ? std::string_view(term->name) : "";
        if (sign == "not") {
            pending.emplace_back(&term->operands.front(), !wanted);
        } else if (sign == "and" || sign == "or") {
            clauses_.push_back({(sign == "and") == wanted ? Clause::Kind::Both : Clause::Kind::Either});
            for (const Term& operand : term->operands)
                pending.emplace_back(&operand, wanted);
        } else {
            const bool compares = sign.starts_with('<') || sign.starts_with('>');
            const bool isWhole = term == &condition;
            clauses_.push_back({compares ? Clause::Kind::Comparison : Clause::Kind::Test, wanted,
                                isWhole ? 0 : nodes_.size()});
            if (!isWhole)
                nodes_.push_back(addPart(*term));
            if (compares)
                nodes_.insert(nodes_.end(),
                              {addPart(term->operands.front()), addPart(term->operands.back())});
        }
    }
    std::ranges::reverse(clauses_);
    before_.resize(nodes_.size());
}

void Onset::reset() {
    before_.front().clear();
    result_ = emptyValue;
}

void Onset::add(double time, const GaugeGraph& graph) {
    const std::span<const double> truths = graph.rows(nodes_.front());
    for (std::size_t row = 0; row < truths.size(); ++row) {
        if (truths[row] == 0 || std::isnan(truths[row]))
            continue;
        const bool failedBefore = row < before_.front().size() && before_.front()[row] == 0;
        const double onset = failedBefore ? time - (time - lastTime_) * age(graph, row) : time;
        result_ = settled() ? std::min(result_, onset) : onset;
    }
    for (std::size_t i = 0; !clauses_.empty() && i < nodes_.size(); ++i) {
        const std::span<const double> rows = graph.rows(nodes_[i]);
        before_[i].resize(rows.size());
        std::ranges::copy(rows, before_[i].begin());
    }
    lastTime_ = time;
}

/// The share of the latest step for which it has held, or −1 if it does not hold.
double Onset::ageOf(const Clause& test, const GaugeGraph& graph, std::size_t row) const {
    const auto now = [&](std::size_t part) { return graph.rows(nodes_[test.place + part])[row]; };
    const auto then = [&](std::size_t part) { return before_[test.place + part][row]; };
    if ((now(0) != 0) != test.wanted)
        return -1;
    if ((then(0) != 0) == test.wanted)
        return 1;
    if (test.kind == Clause::Kind::Test)
        return 0;
    const double share = (now(1) - now(2)) / ((now(1) - then(1)) - (now(2) - then(2)));
    return std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0);
}

double Onset::age(const GaugeGraph& graph, std::size_t row) {
    stack_.clear();
    for (const Clause& clause : clauses_) {
        if (clause.kind == Clause::Kind::Test || clause.kind == Clause::Kind::Comparison) {
            stack_.push_back(ageOf(clause, graph, row));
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

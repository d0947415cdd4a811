#include "gauges/gauge.hpp"

namespace ferretsim {

/// Gives each of the user's inputs a node.
class Gauge::ExtraBinder final : public Binder {
public:
    ExtraBinder(Gauge& gauge, Binder* first) : gauge_(gauge), first_(first) {}

    std::optional<Meaning> bind(const Term& term) override {
        std::optional<Meaning> meaning = first_ != nullptr ? first_->bind(term) : std::nullopt;
        if (auto* input = meaning ? std::get_if<Input>(&*meaning) : nullptr)
            input->slot = gauge_.extras_.emplace_back(input->slot, gauge_.graph_.addHeld()).second;
        return meaning;
    }

    void offerNames(const Term& unknown, NearMiss& nearMiss) const override {
        if (first_ != nullptr)
            first_->offerNames(unknown, nearMiss);
    }

private:
    Gauge& gauge_;
    Binder* first_;
};

Gauge::Gauge(const Level& level, const Term& term, Binder* first) {
    ExtraBinder binder(*this, first);
    root_ = graph_.add(level, term, binder);
    graph_.requireOneNumber(root_, term);
    schedule_ = graph_.scheduleFor({&root_, 1});
    cell_ = graph_.cellOf(root_);
}

Gauge::Gauge(const Level& level, std::string_view text, Binder* first)
    : Gauge(explaining(text,
                       [&] { return Gauge(level, parseExpression(text, knownNamesOf(level)), first); })) {}

double Gauge::evaluate(const Snapshot* now, double time, std::span<const double> extra) {
    for (const auto& [place, node] : extras_)
        graph_.hold(node, extra[place]);
    graph_.evaluate(schedule_, now, time);
    return graph_.value(root_);
}

} // namespace ferretsim

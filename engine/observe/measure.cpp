#include "observe/measure.hpp"

#include "support/diagnostics.hpp"

#include <fmt/format.h>

#include <limits>

namespace ferretsim {
namespace {

Reduction reductionFor(const Probe& probe, const MeasureSyntax& syntax) {
    if (!probe.timed())
        return syntax.reduction;
    if (syntax.time || syntax.reduction == Reduction::Mean || syntax.reduction == Reduction::When)
        throw InputError(
            "an event takes no @, mean() or when(); its path alone gives the time when it first happened");
    return syntax.reduction == Reduction::None ? Reduction::First : syntax.reduction;
}

/// The extremes over a whole run look inside its steps.
Figure figureFor(const MeasureSyntax& syntax) {
    if (syntax.time || (syntax.reduction != Reduction::Max && syntax.reduction != Reduction::Min))
        return Figure::Mean;
    return syntax.reduction == Reduction::Max ? Figure::Highest : Figure::Lowest;
}

} // namespace

Measure::Measure(const Level& level, std::string_view text) : Measure(level, parseMeasure(text)) {}

Measure::Measure(const Level& level, const MeasureSyntax& syntax)
    : probe_(level, syntax.path, figureFor(syntax)),
      reducer_(reductionFor(probe_, syntax), syntax.condition, probe_.steady(), probe_.overStep()),
      wholeRun_(probe_.timed() || (syntax.reduction != Reduction::None && !syntax.time)), time_(syntax.time) {
    if (syntax.reduction == Reduction::None && probe_.several())
        throw InputError("this stands for several numbers; name one, or put it in max(), min() or mean()");
}

void Measure::start(const Clock& clock) {
    reducer_.reset();
    if (wholeRun_)
        return;
    const Moment end = momentAt(clock.seconds, clock.rate);
    // Cut to a step past the end, beyond which the steps might not be countable.
    const Moment moment = time_ ? momentAt(min(*time_, end.time + 1 / clock.rate), clock.rate) : end;
    if (moment.time > end.time)
        throw InputError(fmt::format("the run ends before that time, at {} s", end.time));
    awaited_ = moment;
}

std::int64_t Measure::nextWanted(std::int64_t seen) const {
    if (wholeRun_ && !reducer_.settled())
        return seen + 1;
    return awaited_ ? awaited_->steps : std::numeric_limits<std::int64_t>::max();
}

void Measure::observe(const Instant& instant) {
    if (wholeRun_ && !reducer_.settled()) {
        if (probe_.overStep() && instant.state.time == 0 && !instant.last)
            reducer_.add(0, {});
        else
            read(instant);
    } else if (awaited_ && awaited_->steps == instant.state.steps) {
        if (awaited_->betweenSteps)
            read({instant.model, instant.simulation.stateAt(awaited_->time)});
        else
            read(instant);
        awaited_.reset();
    }
}

void Measure::read(const Snapshot& now) {
    probe_.read(now, values_);
    reducer_.add(now.state.time, values_);
}

} // namespace ferretsim

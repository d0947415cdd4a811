#include "study/case_runner.hpp"

#include "model/compile.hpp"
#include "study/run.hpp"
#include "support/diagnostics.hpp"

namespace ferretsim {

struct CaseRunner::Rooms {
    MakeSeat makeSeat;
    Execution execution;
    std::unique_ptr<Seat> seat;
    Model model;
};

CaseRunner::CaseRunner(MakeSeat makeSeat, const Execution& execution)
    : rooms_(new Rooms{std::move(makeSeat), execution, {}, {}}) {}

CaseRunner::~CaseRunner() = default;

bool CaseRunner::run(std::int64_t begin, std::int64_t end, const KeepGoing& keepGoing) {
    if (!rooms_->seat)
        rooms_->seat = rooms_->makeSeat();
    Seat& seat = *rooms_->seat;
    for (std::int64_t index = begin; index < end; ++index) {
        try {
            compile(seat.prepare(index), rooms_->model);
            Run run(rooms_->model, rooms_->execution);
            if (!run.toEnd(seat.start(rooms_->model), [&](double) { return !keepGoing || keepGoing(); }))
                return false;
            seat.finish(index, {}, &run.state());
        } catch (const InputError& error) {
            seat.finish(index, describe(error.first()), nullptr);
        } catch (const NonFiniteState& error) {
            seat.finish(index, error.what(), nullptr);
        }
    }
    return true;
}

} // namespace ferretsim

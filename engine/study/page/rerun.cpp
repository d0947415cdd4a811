#include "study/page/rerun.hpp"

#include "gauges/gauge.hpp"
#include "gauges/table.hpp"

namespace ferretsim::page {
namespace {

/// Looks for the last row of a stored energy table, which every bit of the motion goes into.
class Witness final : public Observer {
public:
    Witness(OutputReader& file, const Level& level)
        : kinetic_(level, std::string_view("energy.kinetic")),
          potential_(level, std::string_view("energy.potential")) {
        const std::unique_ptr<TableReader> rows = file.read(energyTable().layout);
        for (StoredRow row; rows->next(row);)
            last_ = row;
    }

    void observe(const Instant& instant) override {
        isOver_ = instant.state.time >= last_.time;
        if (instant.state.time == last_.time && !last_.numbers.empty())
            agrees_ =
                kinetic_.read(instant) == last_.numbers[0] && potential_.read(instant) == last_.numbers[1];
    }

    [[nodiscard]] bool isOver() const { return isOver_; }
    [[nodiscard]] bool agrees() const { return agrees_; }

private:
    Gauge kinetic_;
    Gauge potential_;
    StoredRow last_;
    bool isOver_ = false;
    bool agrees_ = false;
};

} // namespace

bool rerun(OutputReader& file, const Level& level, const Model& model, ScriptLog& log,
           const Proceed& proceed) {
    if (std::ranges::count(file.tables(), &energyTable().layout) == 0)
        return false;
    Witness witness(file, level);
    try {
        Run(model).toEnd(std::array<Observer*, 2>{&log, &witness},
                         [&](double done) { return !witness.isOver() && (!proceed || proceed(done)); });
    } catch (const NonFiniteState&) {
        return false; // the stored run got farther
    }
    return witness.agrees();
}

} // namespace ferretsim::page

#pragma once

#include "level/spec/level.hpp"
#include "observe/measure.hpp"
#include "study/page/page_json.hpp"
#include "study/page/scenery_log.hpp"

namespace ferretsim::page {

/// What a page shows of a run that its file does not hold: its named measures, its controlled values, and the
/// changes of its scenery.
class ScriptLog final : public Observer {
public:
    /// The named ones among `requests` come before the level's measures. The model must outlive it.
    ScriptLog(const Level& level, const Model& model, std::span<const MeasureRequest> requests = {});

    /// If not, it is whole as it is.
    [[nodiscard]] bool needsRun() const { return model_.script.hasExpressions() || !requests_.empty(); }

    [[nodiscard]] bool needsHistory() const override { return measures_.needsHistory(); }
    [[nodiscard]] bool needsLoads() const override { return measures_.needsLoads(); }
    void observe(const Instant& instant) override;

    [[nodiscard]] const SceneryLog& scenery() const { return scenery_; }

    /// The measures and the controls, with their curves.
    [[nodiscard]] std::string readings(Notes& notes) const;

private:
    void followScript(const State& state);

    const Model& model_;
    std::vector<MeasureRequest> requests_;
    Measures measures_;
    std::vector<std::size_t> plotted_; ///< the requests that have a value at each moment
    std::vector<NamedExpression> controls_;
    SceneryLog scenery_;
    std::vector<Index> firings_; ///< of each trigger so far
    Thinned<Frame> curves_;      ///< of those requests, and then of the controls
    bool hasEnded_ = false;
};

} // namespace ferretsim::page

// What a level's `expect` and `golden` come to, once their names are looked up.
#pragma once

#include "level/spec/level.hpp"
#include "observe/measure.hpp"
#include "study/diff/diff.hpp"
#include "study/recorder.hpp"

namespace ferretsim {

/// An item of `expect`, and the measure that watches a run for it.
struct Expectation {
    ExpectSpec spec;
    Measure measure;

    // These are for after the run.
    [[nodiscard]] bool met() const;

    /// "wanted 2 ± 0.1, got 2.5 (0.5 too high)"
    [[nodiscard]] std::string wantedAndGot() const;
};

/// Ready for a run on that clock. One whose measure is wrong is left out, and an error is added.
std::vector<Expectation> expectationsOf(const Level& level, const Clock& clock, Diagnostics& diagnostics);

struct GoldenRules {
    Sampling sampling = Sampling::everyStep();
    Selection selection;
    DiffTolerances tolerances;
};

/// Adds an error for each body or tolerance that names nothing.
GoldenRules goldenRulesOf(const Level& level, const Clock& clock, Diagnostics& diagnostics);

/// Adds the errors of both, and of the level's measures.
void checkTestKeys(const Level& level, const Clock& clock, Diagnostics& diagnostics);

} // namespace ferretsim

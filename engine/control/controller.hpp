// Running a level's controls and triggers.
#pragma once

#include "simulation/controller.hpp"
#include "support/diagnostics.hpp"

namespace ferretsim {

/// Reports the mistakes in their expressions, for a level that has passed checkLevel. That lies below the
/// tables, and so cannot.
void checkScript(const Level& level, Diagnostics& diagnostics);

/// To be given to a Simulation. The model must outlive it. Throws InputError for what checkScript reports.
std::unique_ptr<Controller> makeController(const Model& model);

} // namespace ferretsim

#pragma once

#include "files/output_reader.hpp"
#include "study/page/script_log.hpp"
#include "study/run.hpp"

namespace ferretsim::page {

/// Shows the log the run that the file holds, by making it again. False if that ends otherwise than the file
/// does, as the run of another release may.
bool rerun(OutputReader& file, const Level& level, const Model& model, ScriptLog& log,
           const Proceed& proceed);

} // namespace ferretsim::page

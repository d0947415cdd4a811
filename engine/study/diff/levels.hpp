// What differs between the levels that two outputs hold.
#pragma once

#include "files/output_reader.hpp"
#include "study/diff/findings.hpp"

namespace ferretsim {

/// By path, with the items of lists matched by name. `labels` are for errors in the JSON.
LevelChanges compareLevels(const Both<Provenance>& made, const Both<std::string>& labels);

} // namespace ferretsim

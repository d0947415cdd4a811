// Compares one table of two files, in one pass over each.
#pragma once

#include "files/output_reader.hpp"
#include "study/diff/diff.hpp"
#include "study/diff/findings.hpp"

#include <functional>

namespace ferretsim {

/// Is shown the two rows of each pair, in the order of time.
using PairVisitor = std::function<void(const StoredRow&, const StoredRow&)>;

TableFindings compareTables(const TableLayout& layout, Both<TableReader*> readers,
                            const DiffTolerances& tolerances, DiffManner manner,
                            const PairVisitor& visit = {});

} // namespace ferretsim

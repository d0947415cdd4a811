// Compares one table of two files, in one pass over each.
#pragma once

#include "files/output_reader.hpp"
#include "study/diff/diff.hpp"
#include "study/diff/findings.hpp"

namespace ferretsim {

TableFindings compareTables(const TableLayout& layout, Both<TableReader*> readers,
                            const DiffTolerances& tolerances, DiffManner manner);

} // namespace ferretsim

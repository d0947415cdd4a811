// Compares one table of two files, in one pass over each.
#pragma once

#include "files/output_reader.hpp"
#include "study/diff.hpp"
#include "study/diff_findings.hpp"

namespace ferretsim {

/// With `looseNames`, names are the same if pandas or a spreadsheet could have made one of the other.
TableFindings compareTables(const TableLayout& layout, Both<TableReader*> readers,
                            const DiffTolerances& tolerances, bool looseNames);

} // namespace ferretsim

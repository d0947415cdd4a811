#pragma once

#include "study/page/script_log.hpp"
#include "study/run.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ferretsim {

struct PageInput {
    std::filesystem::path file;
    std::string label;                    ///< what the page calls it
    const page::ScriptLog* log = nullptr; ///< if it has watched the run
};

/// What a page shows of one or two runs, or of one sweep.
struct PageData {
    std::string json;
    std::vector<std::string> notes; ///< what had to be left out; the page shows them too
};

/// A level with controls, triggers or measures is run again for those, unless it has a log. `proceed` is
/// asked during that. Throws InputError.
PageData pageDataOf(std::span<const PageInput> inputs, const Proceed& proceed);

/// Puts the data in place of the template's `@DATA@`. The file appears only when it is whole. Throws
/// InputError or WriteError.
void writePage(const std::filesystem::path& name, std::string_view pageTemplate, const PageData& data);

} // namespace ferretsim

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ferretsim {

struct PageInput {
    std::filesystem::path file;
    std::string label; ///< what the page calls it
};

/// What a page shows of one or two runs, or of one sweep.
struct PageData {
    std::string json;
    std::vector<std::string> notes; ///< what had to be left out; the page shows them too
};

/// Throws InputError.
PageData pageDataOf(std::span<const PageInput> inputs);

/// Puts the data in place of the template's `@DATA@`. The file appears only when it is whole. Throws
/// InputError or WriteError.
void writePage(const std::filesystem::path& name, std::string_view pageTemplate, const PageData& data);

} // namespace ferretsim

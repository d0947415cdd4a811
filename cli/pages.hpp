#pragma once

#include "files/scratch_folder.hpp"
#include "study/page/page.hpp"

#include <optional>

namespace ferretsim::cli {

/// Whether the name ends in .html.
bool isPage(const std::filesystem::path& name);

/// Writes each page, and reports what they leave out. Throws InputError or WriteError.
void writePages(std::span<const std::filesystem::path> names, std::span<const PageInput> inputs);

/// The pages of a command that runs something. It writes an ordinary output to scratch(), and they are made
/// from that.
class Pages {
public:
    /// `ending` is that of the scratch file. Throws InputError if a page could not be written, or would
    /// overwrite an input.
    Pages(std::vector<std::filesystem::path> names, std::span<const std::filesystem::path> inputs,
          std::string_view ending);

    /// None if there are no pages.
    [[nodiscard]] std::span<const std::filesystem::path> scratch() const { return scratch_; }

    void write(const std::string& label) const;

private:
    std::vector<std::filesystem::path> names_;
    std::optional<ScratchFolder> folder_;
    std::vector<std::filesystem::path> scratch_;
};

} // namespace ferretsim::cli

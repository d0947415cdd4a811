#include "pages.hpp"

#include "command.hpp"
#include "files/output_files.hpp"
#include "page_template.hpp"
#include "support/text.hpp"

namespace ferretsim::cli {

bool isPage(const std::filesystem::path& name) {
    return lowercase(name.extension().string()) == ".html";
}

void writePages(std::span<const std::filesystem::path> names, std::span<const PageInput> inputs) {
    const PageData data = pageDataOf(inputs);
    for (const std::filesystem::path& name : names)
        writePage(name, pageTemplate(), data);
    for (const std::string& note : data.notes)
        report("note: " + note + "\n");
}

Pages::Pages(std::vector<std::filesystem::path> names, std::span<const std::filesystem::path> inputs,
             std::string_view ending)
    : names_(std::move(names)) {
    refuseClashes(names_, inputs);
    refuseUnwritable(names_);
    if (!names_.empty())
        scratch_.push_back(folder_.emplace() / ("page" + std::string(ending)));
}

void Pages::write(const std::string& label) const {
    if (!names_.empty())
        writePages(names_, std::array{PageInput{scratch_.front(), std::filesystem::path(label).filename()}});
}

} // namespace ferretsim::cli

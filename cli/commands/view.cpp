// ferretsim view RUN [RUN] -o FILE.html
#include "cli/options/arguments.hpp"
#include "cli/output/pages.hpp"
#include "files/output_files.hpp"

namespace ferretsim::cli {

int viewCommand(Words words) {
    Arguments arguments(
        "ferretsim view",
        "Makes one page, which works offline, that plays a run, overlays two, or plots a sweep.",
        "Examples:\n"
        "  ferretsim view run.h5 -o run.html\n"
        "  ferretsim view new.h5 old.h5 -o both.html\n"
        "  ferretsim view sweep.csv -o sweep.html");
    std::vector<std::string> names;
    std::optional<std::string> output;
    arguments.positional("RUN", names, "What a run or a sweep wrote; a second run is overlaid");
    arguments.option("-o,--output", "FILE.html", output, "The page to write");
    arguments.parse(words);
    if (names.size() > 2)
        throw InputError("a page shows one run or two, not " + std::to_string(names.size()));
    if (!output || !isPage(*output))
        throw InputError("give -o FILE.html, the page to write");

    const std::array pages{std::filesystem::path(*output)};
    refuseClashes(pages, std::vector<std::filesystem::path>(names.begin(), names.end()));
    std::vector<PageInput> inputs{{names.front(), names.front()}};
    if (names.size() == 2)
        inputs.push_back({names.back(), names.back()});
    writePages(pages, inputs);
    return exitDone;
}

} // namespace ferretsim::cli

// ferretsim expand LEVEL
#include "cli/options/level_options.hpp"
#include "level/load.hpp"

namespace ferretsim::cli {

int expandCommand(Words words) {
    Arguments arguments("ferretsim expand",
                        "Prints a level with its parameters, repeats and includes worked out.\n"
                        "That plain level runs to the same bits, from the same folder.",
                        "Example:\n  ferretsim expand level.json --set parameters.links=3 > plain.json");
    std::string file;
    LevelOptions options;
    arguments.positional("LEVEL", file, "A level file, or - for standard input");
    options.addTo(arguments);
    arguments.parse(words);

    Diagnostics warnings;
    Level level = options.load(file, warnings);
    options.reportWarnings(file, warnings);
    print(expandedJson(std::move(level)));
    return exitDone;
}

} // namespace ferretsim::cli

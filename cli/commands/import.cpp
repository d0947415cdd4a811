// ferretsim import FILE [-o LEVEL.json]
#include "cli/options/level_options.hpp"
#include "files/output_files.hpp"
#include "level/load.hpp"
#include "model/compile.hpp"
#include "support/error_in.hpp"

namespace ferretsim::cli {

int importCommand(Words words) {
    Arguments arguments("ferretsim import",
                        "Turns a URDF, MJCF or Roblox XML file into a level that you can read and edit.\n"
                        "Every command also takes such a file directly.",
                        "Examples:\n"
                        "  ferretsim import arm.urdf --fixed-base -o arm.json\n"
                        "  ferretsim import ant.xml --strict");
    std::string file;
    std::optional<std::string> output;
    LevelOptions options;
    arguments.positional("FILE", file, "The model, or - for standard input");
    arguments.option("-o,--output", "LEVEL.json", output, "The level to write, in place of standard output");
    options.addImportOptionsTo(arguments);
    arguments.parse(words);
    if (output && !equalIgnoringCase(std::filesystem::path(*output).extension().string(), ".json"))
        throw errorIn("-o " + *output, "expected a name that ends in .json");

    Diagnostics warnings;
    const Level level = options.load(file, warnings);
    compile(level); // which finds the masses that cannot be
    const std::string text = importedJson(level, output.value_or("-"));
    options.reportWarnings(file, warnings);
    if (!output) {
        print(text);
        return exitDone;
    }
    refuseClashes(std::array{std::filesystem::path(*output)}, inputsOf(file, filesRead(level)));
    writeWholeFile(*output, text);
    return exitDone;
}

} // namespace ferretsim::cli

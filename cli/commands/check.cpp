// ferretsim check LEVEL...
#include "study/check.hpp"

#include "cli/options/level_options.hpp"
#include "cli/terminal/terminal.hpp"
#include "model/compile.hpp"
#include "study/test/expectations.hpp"

namespace ferretsim::cli {
namespace {

bool passes(const std::string& file, const LevelOptions& options) {
    try {
        Diagnostics diagnostics;
        const Level level = options.load(file, diagnostics);
        const Model model = compile(level);
        warnOfOverlaps(level, model, diagnostics);
        checkTestKeys(level, model.clock, diagnostics);
        diagnostics.throwIfErrors();
        options.reportWarnings(level.file, diagnostics);
        if (diagnostics.warningCount() == 0 && isTerminal(STDERR_FILENO))
            report(level.file + ": ok\n");
        return true;
    } catch (const InputError& error) {
        report(std::string(error.what()) + "\n");
        return false;
    }
}

} // namespace

int checkCommand(Words words) {
    Arguments arguments(
        "ferretsim check",
        "Reports every error and warning in levels, and bodies that start inside each other.\n"
        "Runs nothing.",
        "Examples:\n"
        "  ferretsim check level.json\n"
        "  ferretsim check --strict levels/*.json");
    std::vector<std::string> files;
    LevelOptions options;
    arguments.positional("LEVEL", files, "Level files, or - for standard input");
    options.addTo(arguments);
    arguments.parse(words);

    bool allPass = true;
    for (const std::string& file : files)
        allPass = passes(file, options) && allPass;
    return allPass ? exitDone : exitBadInput;
}

} // namespace ferretsim::cli

// Picks the command, and turns what it throws into a message and an exit code.
#include "cli/options/arguments.hpp"
#include "cli/terminal/completion.hpp"
#include "cli/terminal/man_page.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <vector>

namespace ferretsim::cli {
namespace {

struct Command {
    std::string_view name;
    std::string_view summary;
    int (*enter)(Words);
};

constexpr std::array commandTable{
    Command{"run", "Run a level (the word may be left out)", runCommand},
    Command{"check", "Report the errors and warnings of levels without running them", checkCommand},
    Command{"import", "Turn a URDF, MJCF or Roblox model into a level", importCommand},
    Command{"expand", "Print a level with its parameters, repeats and includes worked out", expandCommand},
    Command{"explain", "Show where the mass of a body or the friction of a pair comes from", explainCommand},
    Command{"view", "Make a page that plays a run or plots a sweep", viewCommand},
    Command{"sweep", "Run a level for many values, and measure each run", sweepCommand},
    Command{"merge", "Join the shards of a sweep", mergeCommand},
    Command{"converge", "Find out whether the results depend on the step rate", convergeCommand},
    Command{"fit", "Find the values that match measurements or expectations", fitCommand},
    Command{"diff", "Compare two outputs, and say where they part", diffCommand},
    Command{"test", "Check levels against their expectations and golden files", testCommand},
    Command{"replay", "Run the level in an HDF5 file again, and compare", replayCommand},
    Command{"schema", "Print the JSON Schema of a level file", schemaCommand},
};

std::vector<Syntax> describeCommands() {
    std::vector<Syntax> all;
    for (const Command& command : commandTable) {
        try {
            command.enter(std::array{std::string("--help")});
        } catch (const Help& help) {
            all.push_back(help.syntax);
            all.back().name = command.name;
            all.back().summary = command.summary;
        }
    }
    return all;
}

void refuseMistypedCommand(const std::string& word) {
    std::error_code ignored;
    if (word.find_first_of("-./") != std::string::npos || std::filesystem::exists(word, ignored))
        return;
    NearMiss nearMiss(word);
    for (const Command& command : commandTable)
        nearMiss.offer(command.name);
    const std::string hint = nearMiss.hint();
    throw InputError(inQuotes(word) + " is neither a command nor a file" +
                     (hint.empty() ? "; see ferretsim --help" : hint));
}

int enterCommand(Words words) {
    if (!words.empty()) {
        for (const Command& command : commandTable)
            if (words.front() == command.name)
                return command.enter(words.subspan(1));
        refuseMistypedCommand(words.front());
    }
    return runCommand(words);
}

int dispatch(Words words) {
    try {
        if (words.size() == 1 && words.front() == "--man-page")
            print(manPage(describeCommands()));
        else if (words.size() > 1 && words.front() == "--complete")
            print(completions(describeCommands(), words.subspan(1)));
        else
            return enterCommand(words);
    } catch (const Help& help) {
        print(help.text);
    }
    return exitDone;
}

} // namespace

std::string commandList() {
    std::string list;
    for (const Command& command : commandTable)
        list += fmt::format("  {:10}{}\n", command.name, command.summary);
    return list;
}

} // namespace ferretsim::cli

int main(int argc, char** argv) {
    namespace cli = ferretsim::cli;
    std::signal(SIGXFSZ, SIG_IGN); // a file past its size limit is then a write error, like a full disk
    try {
        return cli::dispatch(std::vector<std::string>(argv + 1, argv + argc));
    } catch (const cli::Exit& exit) {
        return exit.code;
    } catch (const ferretsim::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return cli::exitBadInput;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", ferretsim::causeOf(error));
        return cli::exitRunFailed;
    }
}

// What the commands share: their entry points, exit codes and streams.
#pragma once

#include "files/text_output.hpp"
#include "support/error_in.hpp"

#include <cstdio>
#include <span>
#include <string>

namespace ferretsim::cli {

inline constexpr int exitDone = 0;
inline constexpr int exitDiffers = 1;
inline constexpr int exitBadInput = 2;
inline constexpr int exitRunFailed = 3;

/// What follows the command's name.
using Words = std::span<const std::string>;

int runCommand(Words words);
int checkCommand(Words words);
int explainCommand(Words words);
int diffCommand(Words words);
int schemaCommand(Words words);
int sweepCommand(Words words);
int convergeCommand(Words words);
int expandCommand(Words words);
int importCommand(Words words);
int fitCommand(Words words);
int testCommand(Words words);
int replayCommand(Words words);
int mergeCommand(Words words);
int viewCommand(Words words);

/// A line for each command, for the help.
std::string commandList();

/// Thrown to end the program when all has been said.
struct Exit {
    int code = exitDone;
};

/// To standard output. Throws WriteError.
inline void print(std::string_view text) {
    TextOutput::standardOutput().write(text);
}

/// To standard error.
inline void report(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace ferretsim::cli

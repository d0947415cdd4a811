// From the library's options to a level that is ready to run.
#pragma once

#include "level/keys/slot.hpp"
#include "simulation/simulation.hpp"
#include "state/archive.hpp"

#include <ferretsim/world.hpp>

#include <unordered_map>

namespace ferretsim {

/// All that stays the same in a run. Copies of a world share one, as do the worlds of a batch that are alike.
struct CompiledLevel {
    /// Throws InputError.
    explicit CompiledLevel(Level loaded);

    /// Throws InputError unless the level has a body of that name. Returns its place in `bodyNames`.
    [[nodiscard]] std::size_t placeOf(std::string_view body) const;

    Model model;
    std::shared_ptr<const Level> level;
    std::vector<bool> settableParameters;
    std::vector<std::string> bodyNames; ///< in the level's order
    std::unordered_map<std::string, std::size_t> places;
};

/// With the files that it names, so that reading it needs none.
void writeLevel(Archive& archive, const CompiledLevel& compiled);
std::shared_ptr<const CompiledLevel> readLevel(Archive& archive);

/// A level's file, or its text.
struct LevelOrigin {
    std::string file = "level";
    std::optional<std::string_view> text{};
};

/// `more` are made after the options' own assignments. Throws InputError.
Level loadWith(const LevelOrigin& origin, const WorldOptions& options, Diagnostics& diagnostics,
               std::span<const Assignment> more = {});

/// Throws InputError.
Execution executionOf(const WorldOptions& options);

/// What the program would print, a line for each.
struct WarningLog {
    std::vector<std::string> lines;
    std::vector<std::string> kinds; ///< of those from the run, which each come once

    void add(const Diagnostics& diagnostics);
    void add(const Diagnostic& fromRun);
};

/// Does the action, and turns the engine's errors into those of the library.
decltype(auto) asLibrary(const auto& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw LevelError(error.what());
    } catch (const NonFiniteState& error) {
        throw RunError(error.what());
    }
}

} // namespace ferretsim

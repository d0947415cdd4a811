#pragma once

#include "cli/command.hpp"
#include "cli/terminal/syntax.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace ferretsim::cli {

/// Thrown for --help. So a command that is entered with that flag describes itself, and does nothing else.
struct Help {
    std::string text;
    Syntax syntax;
};

/// One command's flags and help. It keeps CLI11, which is slow to compile, in one file. Values stay text,
/// so that whatever knows their meaning can check them.
class Arguments {
public:
    /// `usage` is how the command is typed, up to its flags; `footer` ends its help.
    Arguments(const std::string& usage, const std::string& description, const std::string& footer);
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments();

    /// The heading for the flags that follow. An empty one hides them.
    void group(std::string heading) { heading_ = std::move(heading); }

    void flag(const std::string& names, bool& given, const std::string& help);

    /// If it is given more than once, the last counts.
    void option(const std::string& names, const std::string& valueName, std::optional<std::string>& value,
                const std::string& help);
    void option(const std::string& names, const std::string& valueName, std::vector<std::string>& values,
                const std::string& help);

    /// Takes every word up to the next flag, as a shell's wildcard gives them.
    void list(const std::string& names, const std::string& valueName, std::vector<std::string>& values,
              const std::string& help);

    /// A value that the last option takes, for a shell to offer.
    void choice(std::string_view value) { lastOption().choices.emplace_back(value); }

    /// If --help can say more of the last option on this machine than the man page can.
    void helpHere(std::string help) { lastOption().helpHere = std::move(help); }

    /// These are required.
    void positional(const std::string& name, std::string& value, const std::string& help);
    void positional(const std::string& name, std::vector<std::string>& values, const std::string& help);

    /// Throws InputError for a mistake, Help, or Exit after it has printed the version.
    void parse(Words words);

private:
    void record(const std::string& names, const std::string& valueName, const std::string& help,
                std::function<void()> add);
    Parameter& lastOption() { return syntax_.groups.back().options.back(); }

    std::unique_ptr<CLI::App> app_;
    std::vector<std::pair<std::string, std::function<void()>>> options_; ///< their names, and how to add them
    std::string heading_ = "Options";
    Syntax syntax_;
};

} // namespace ferretsim::cli

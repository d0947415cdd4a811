// What the commands accept, as data. The man page and the shells' completion are made from it.
#pragma once

#include <string>
#include <vector>

namespace ferretsim::cli {

/// An option, or a positional argument.
struct Parameter {
    std::vector<std::string> flags; ///< -o and --output; none if it is positional
    std::string valueName;          ///< empty if it takes no value; ends with "..." if it takes several
    std::string help;               ///< true of every machine
    std::string helpHere{};         ///< for --help, if there is more to say of this one
    std::vector<std::string> choices{};

    [[nodiscard]] bool takesSeveral() const { return valueName.ends_with("..."); }
    bool operator==(const Parameter&) const = default;
};

struct OptionGroup {
    std::string heading;
    std::vector<Parameter> options;

    bool operator==(const OptionGroup&) const = default;
};

struct Syntax {
    std::string name;
    std::string summary;
    std::string description;
    std::string footer;
    std::vector<Parameter> positionals;
    std::vector<OptionGroup> groups; ///< without --help, --version and the hidden options
};

} // namespace ferretsim::cli

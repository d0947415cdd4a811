// CLI11 has a formatter, but from version 2.5 it reflows the examples and tables of a footer.
#include "cli/terminal/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ferretsim::cli {
namespace {

std::string helpLines(const std::vector<Parameter>& parameters) {
    std::string lines;
    for (const Parameter& each : parameters) {
        const char* space = each.flags.empty() || each.valueName.empty() ? "" : " ";
        const std::string form = fmt::format("{}{}{}", fmt::join(each.flags, ","), space, each.valueName);
        lines += fmt::format("  {:25} {}\n", form, each.helpHere.empty() ? each.help : each.helpHere);
    }
    return lines;
}

} // namespace

std::string helpText(const std::string& usage, const Syntax& syntax) {
    std::string text = syntax.description + "\nUsage: " + usage + " [OPTIONS]";
    for (const Parameter& positional : syntax.positionals)
        text += ' ' + positional.valueName;
    text += '\n';
    if (!syntax.positionals.empty())
        text += "\nPositionals:\n" + helpLines(syntax.positionals);
    text += "\nOptions:\n" +
            helpLines({{{"-h", "--help"}, "", "Print this help"}, {{"--version"}, "", "Print the version"}});
    for (const OptionGroup& group : syntax.groups)
        text += (group.heading == "Options" ? "" : '\n' + group.heading + ":\n") + helpLines(group.options);
    return text + '\n' + syntax.footer + '\n';
}

} // namespace ferretsim::cli

#include "cli/terminal/man_page.hpp"

#include "files/program_version.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace ferretsim::cli {
namespace {

constexpr std::string_view manName = R"(.nr HY 0
.nh
.ad l
.SH NAME
ferretsim \- batch physics simulator
)";

constexpr std::string_view manDescription = R"(.SH DESCRIPTION
.B ferretsim
reads a level written in JSON, runs its rigid bodies, joints and soft bodies,
and writes what they do as CSV, as HDF5, or as a page that plays in a browser.
Units are SI, and y is up.
A level gives the same bits on every machine, whatever the number of threads.
.PP
If no command is named, it is
.BR run .
Results go to standard output or to files, and all messages to standard error.
Every command takes
.B \-\-help
and
.BR \-\-version .
)";

constexpr std::string_view manEnding = R"(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
What was compared does not agree.
.TP
.B 2
The input or the command line is wrong.
.TP
.B 3
A run broke off, or output could not be written.
.PP
SIGINT and SIGTERM end the program by that signal, once it has saved its partial files.
.SH ENVIRONMENT
.TP
.B TMPDIR
Holds scratch files, such as the runs that
.B test
and
.B replay
compare.
The default is
.IR /tmp .
.TP
.B PATH
Is searched for Slurm's commands by
.BR "sweep \-\-slurm" .
.SH FILES
These lie under the prefix of the installation, which is
.I /usr
for the Debian package.
.TP
.I share/ferretsim/levels/
Example levels. Each says what it shows.
.TP
.I share/ferretsim/schemas/level.schema.json
Every key of a level, for editors.
.TP
.I share/doc/ferretsim/README.md
The first page of the manual, which covers levels, measures, file formats and the physics.
.SH EXAMPLES
Copy the example levels:
.PP
.RS 2
.EX
cp \-r /usr/share/ferretsim/levels .
.EE
.RE
.PP
Slide two pucks for half a second, and see where they end:
.PP
.RS 2
.EX
ferretsim levels/greased\-puck.json \-\-seconds 0.5
.EE
.RE
.PP
Find how far one of them gets, for three scales of friction:
.PP
.RS 2
.EX
ferretsim sweep levels/greased\-puck.json \e
    \-\-vary friction.scale=0.5,1,2 \-\-measure bodies.normal.x
.EE
.RE
.PP
Make a page that plays a run:
.PP
.RS 2
.EX
ferretsim levels/door.json \-o door.html
.EE
.RE
.SH SEE ALSO
.BR h5dump (1),
.BR sbatch (1)
)";

/// Text that roff prints as it stands, so that it can be copied into a shell.
std::string roffText(std::string_view text) {
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text)
        if (letter == '\\')
            escaped += "\\e";
        else if (letter == '-')
            escaped += "\\-";
        else if (letter == '\'')
            escaped += "\\(aq";
        else
            escaped += letter;
    return escaped;
}

/// Help text: blank lines part its paragraphs, and indented lines are examples.
std::string roffParagraphs(const std::string& text) {
    std::string roff;
    bool inExample = false;
    const auto setExample = [&](bool example) {
        if (example != inExample)
            roff += example ? ".RS 2\n.EX\n" : ".EE\n.RE\n";
        inExample = example;
    };
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        setExample(line.starts_with("  "));
        roff += line.empty() ? ".PP" : roffText(line.substr(inExample ? 2 : 0));
        roff += '\n';
    }
    setExample(false);
    return roff;
}

std::string roffParameters(std::span<const Parameter> parameters) {
    std::string roff;
    for (const Parameter& parameter : parameters) {
        std::string tag;
        for (const std::string& flag : parameter.flags)
            tag += fmt::format("{}\\fB{}\\fR", tag.empty() ? "" : ", ", roffText(flag));
        if (!parameter.valueName.empty())
            tag += fmt::format("{}\\fI{}\\fR", tag.empty() ? "" : " ", roffText(parameter.valueName));
        roff += fmt::format(".TP\n{}\n{}.\n", tag, roffText(parameter.help));
    }
    return roff;
}

std::string roffSynopsis(const Syntax& command) {
    std::string roff = "\\fBferretsim " + command.name + "\\fR";
    if (!command.groups.empty())
        roff += " [\\fIOPTION\\fR...]";
    for (const Parameter& positional : command.positionals)
        roff += " \\fI" + roffText(positional.valueName) + "\\fR";
    return roff + "\n.br\n";
}

/// The names of the commands that have exactly this group.
std::vector<std::string_view> commandsWith(const OptionGroup& group, std::span<const Syntax> commands) {
    std::vector<std::string_view> names;
    for (const Syntax& command : commands)
        if (std::ranges::find(command.groups, group) != command.groups.end())
            names.emplace_back(command.name);
    return names;
}

/// The help of `run` lists the commands, which the page has no need of.
std::string footerWithoutCommands(std::string footer) {
    if (footer.starts_with("Commands"))
        footer.erase(0, footer.find("\n\n") + 2);
    return footer;
}

std::string roffCommand(const Syntax& command, std::span<const Syntax> commands) {
    std::string roff = ".SS " + command.name + "\n" + roffParagraphs(command.description);
    roff += roffParameters(command.positionals);
    std::vector<std::string> shared;
    for (const OptionGroup& group : command.groups)
        if (commandsWith(group, commands).size() > 1)
            shared.push_back("\\fI" + roffText(group.heading) + "\\fR");
        else
            roff += roffParameters(group.options);
    if (!shared.empty())
        roff += fmt::format(".PP\nIt also takes the shared options under {}.\n", fmt::join(shared, " and "));
    return roff + ".PP\n" + roffParagraphs(footerWithoutCommands(command.footer));
}

std::string roffSharedOptions(std::span<const Syntax> commands) {
    std::string roff;
    for (const Syntax& command : commands) {
        for (const OptionGroup& group : command.groups) {
            const std::vector<std::string_view> names = commandsWith(group, commands);
            if (names.size() > 1 && names.front() == command.name)
                roff += fmt::format(".SS {}\nFor \\fB{}\\fR.\n{}", roffText(group.heading),
                                    fmt::join(names, "\\fR, \\fB"), roffParameters(group.options));
        }
    }
    return roff;
}

} // namespace

std::string manPage(std::span<const Syntax> commands) {
    std::string synopsis;
    std::string details;
    for (const Syntax& command : commands) {
        synopsis += roffSynopsis(command);
        details += roffCommand(command, commands);
    }
    return fmt::format(".TH FERRETSIM 1 \"\" \"ferretsim {}\" \"User Commands\"\n{}.SH SYNOPSIS\n{}{}"
                       ".SH COMMANDS\n{}.SH SHARED OPTIONS\n{}{}",
                       programVersion(), manName, synopsis, manDescription, details,
                       roffSharedOptions(commands), manEnding);
}

} // namespace ferretsim::cli

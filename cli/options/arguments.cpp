#include "cli/options/arguments.hpp"

#include "cli/terminal/help.hpp"
#include "files/program_version.hpp"
#include "support/text.hpp"

#include <CLI/CLI.hpp>

namespace ferretsim::cli {
namespace {

/// CLI11 takes "[a,b]" for a list of two, which no file name or value of ours is. A zero byte after the
/// bracket keeps it from that, and is in no word of a command.
std::string shielded(const std::string& word) {
    return word.ends_with(']') ? word + '\0' : word;
}

std::string unshielded(const std::string& word) {
    return word.substr(0, word.find('\0'));
}

bool mayName(Words words, std::string_view names) {
    for (const std::string_view word : words)
        if (word.starts_with('-') &&
            names.find(word.substr(0, word.starts_with("--") ? word.find('=') : 2)) != std::string_view::npos)
            return true;
    return false;
}

std::string unexpected(const Syntax& syntax, const std::string& word) {
    if (!word.starts_with('-') || word == "-")
        return "did not expect " + inQuotes(word);
    const std::string name = word.substr(0, word.find('='));
    NearMiss nearMiss(name);
    nearMiss.offer("--help");
    nearMiss.offer("--version");
    for (const auto& group : syntax.groups)
        for (const auto& option : group.options)
            nearMiss.offer(option.flags.back());
    return "there is no option " + inQuotes(name) + nearMiss.hint();
}

} // namespace

Arguments::Arguments(const std::string& usage, const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>("", usage)) {
    syntax_.description = description;
    syntax_.footer = footer;
    app_->set_version_flag("--version", "ferretsim " + std::string(programVersion()));
}

Arguments::~Arguments() = default;

void Arguments::flag(const std::string& names, bool& given, const std::string& help) {
    record(names, "", help, [this, names, &given] { app_->add_flag(names, given); });
}

void Arguments::option(const std::string& names, const std::string& valueName,
                       std::optional<std::string>& value, const std::string& help) {
    record(names, valueName, help, [this, names, &value] {
        app_->add_option_function<std::string>(names, [&value](const std::string& text) { value = text; })
            ->transform(unshielded)
            ->take_last();
    });
}

void Arguments::option(const std::string& names, const std::string& valueName,
                       std::vector<std::string>& values, const std::string& help) {
    record(names, valueName, help, [this, names, &values] {
        app_->add_option(names, values)->transform(unshielded)->allow_extra_args(false);
    });
}

void Arguments::list(const std::string& names, const std::string& valueName, std::vector<std::string>& values,
                     const std::string& help) {
    record(names, valueName, help,
           [this, names, &values] { app_->add_option(names, values)->transform(unshielded); });
}

void Arguments::positional(const std::string& name, std::string& value, const std::string& help) {
    syntax_.positionals.push_back({{}, name, help});
    app_->add_option(name, value)->transform(unshielded)->required();
}

void Arguments::positional(const std::string& name, std::vector<std::string>& values,
                           const std::string& help) {
    syntax_.positionals.push_back({{}, name + "...", help});
    app_->add_option(name, values)->transform(unshielded)->required();
}

void Arguments::record(const std::string& names, const std::string& valueName, const std::string& help,
                       std::function<void()> add) {
    options_.emplace_back(names, std::move(add));
    if (heading_.empty())
        return;
    if (syntax_.groups.empty() || syntax_.groups.back().heading != heading_)
        syntax_.groups.push_back({heading_, {}});
    syntax_.groups.back().options.push_back({CLI::detail::split(names, ','), valueName, help});
}

void Arguments::parse(Words words) {
    const auto refuse = [&](const std::string& problem) {
        return InputError(problem + "\nSee " + app_->get_name() + " --help.");
    };
    // Adding every option would take a tenth of a short run's time.
    for (const auto& [names, add] : options_)
        if (mayName(words, names))
            add();
    try {
        std::vector<std::string> fromLast(words.size()); // as CLI11 takes them
        std::ranges::transform(words, fromLast.rbegin(), shielded);
        app_->parse(std::move(fromLast));
    } catch (const CLI::CallForHelp&) {
        throw Help{helpText(app_->get_name(), syntax_), syntax_};
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + "\n");
        throw Exit{};
    } catch (const CLI::ParseError& error) {
        std::vector<std::string> extras = app_->remaining();
        std::erase(extras, "--"); // the end of the options, which CLI11 counts among them
        throw refuse(extras.empty() ? error.what() : unexpected(syntax_, unshielded(extras.front())));
    }
}

} // namespace ferretsim::cli

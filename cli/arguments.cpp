#include "arguments.hpp"

#include "files/program_version.hpp"
#include "support/text.hpp"

#include <CLI/CLI.hpp>

namespace ferretsim::cli {
namespace {

std::string unexpected(const CLI::App& app, const std::string& word) {
    if (!word.starts_with('-') || word == "-")
        return "did not expect " + inQuotes(word);
    const std::string name = word.substr(0, word.find('='));
    NearMiss nearMiss(name);
    for (const CLI::Option* option : app.get_options())
        nearMiss.offer(option->get_name());
    return "there is no option " + inQuotes(name) + nearMiss.hint();
}

} // namespace

Arguments::Arguments(const std::string& usage, const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, usage)) {
    syntax_.description = description;
    syntax_.footer = footer;
    app_->footer(footer);
    app_->get_formatter()->column_width(28);
    app_->get_formatter()->label("REQUIRED", "");
    app_->set_help_flag("-h,--help", "Print this help");
    app_->set_version_flag("--version", "ferretsim " + std::string(programVersion()), "Print the version");
}

Arguments::~Arguments() = default;

void Arguments::flag(const std::string& names, bool& given, const std::string& help) {
    record(names, "", help);
    app_->add_flag(names, given, help)->group(heading_);
}

void Arguments::option(const std::string& names, const std::string& valueName,
                       std::optional<std::string>& value, const std::string& help) {
    record(names, valueName, help);
    app_->add_option_function<std::string>(
            names, [&value](const std::string& text) { value = text; }, help)
        ->option_text(valueName)
        ->take_last()
        ->group(heading_);
}

void Arguments::option(const std::string& names, const std::string& valueName,
                       std::vector<std::string>& values, const std::string& help) {
    record(names, valueName, help);
    app_->add_option(names, values, help)->option_text(valueName)->allow_extra_args(false)->group(heading_);
}

void Arguments::list(const std::string& names, const std::string& valueName, std::vector<std::string>& values,
                     const std::string& help) {
    record(names, valueName, help);
    app_->add_option(names, values, help)->option_text(valueName)->group(heading_);
}

void Arguments::positional(const std::string& name, std::string& value, const std::string& help) {
    syntax_.positionals.push_back({{}, name, help, {}});
    app_->add_option(name, value, help)->type_name("")->required();
}

void Arguments::positional(const std::string& name, std::vector<std::string>& values,
                           const std::string& help) {
    syntax_.positionals.push_back({{}, name + "...", help, {}});
    app_->add_option(name, values, help)->type_name("")->required();
}

void Arguments::record(const std::string& names, const std::string& valueName, const std::string& help) {
    if (heading_.empty())
        return;
    if (syntax_.groups.empty() || syntax_.groups.back().heading != heading_)
        syntax_.groups.push_back({heading_, {}});
    syntax_.groups.back().options.push_back({CLI::detail::split(names, ','), valueName, help, {}});
}

void Arguments::parse(Words words) {
    const auto refuse = [&](const std::string& problem) {
        return InputError(problem + "\nSee " + app_->get_name() + " --help.");
    };
    try {
        app_->parse(std::vector<std::string>(words.rbegin(), words.rend())); // CLI11 takes them from the back
    } catch (const CLI::CallForHelp&) {
        throw Help{app_->help(), syntax_};
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + "\n");
        throw Exit{};
    } catch (const CLI::ParseError& error) {
        std::vector<std::string> extras = app_->remaining();
        std::erase(extras, "--"); // the end of the options, which CLI11 counts among them
        throw refuse(extras.empty() ? error.what() : unexpected(*app_, extras.front()));
    }
}

} // namespace ferretsim::cli

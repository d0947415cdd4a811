#include "cli/terminal/completion.hpp"

#include <algorithm>

namespace ferretsim::cli {
namespace {

const Parameter* optionWithFlag(const Syntax& command, std::string_view flag) {
    for (const OptionGroup& group : command.groups)
        for (const Parameter& option : group.options)
            if (std::ranges::find(option.flags, flag) != option.flags.end())
                return &option;
    return nullptr;
}

/// Follows a command's words, to know what the next one is for.
class ArgumentCursor {
public:
    explicit ArgumentCursor(const Syntax& command) : command_(command) {}

    [[nodiscard]] bool isFlag(std::string_view word) const {
        const bool valueIsDue = option_ != nullptr && !option_->takesSeveral();
        return word.starts_with('-') && !optionsEnded_ && !valueIsDue;
    }

    void pass(std::string_view word) {
        if (word != "-" && isFlag(word)) {
            optionsEnded_ = word == "--";
            const Parameter* option = optionWithFlag(command_, word);
            option_ = option != nullptr && !option->valueName.empty() ? option : nullptr;
        } else if (option_ == nullptr) {
            ++positionals_;
        } else if (!option_->takesSeveral()) {
            option_ = nullptr;
        }
    }

    /// What a word that is no flag would be a value of, if anything.
    [[nodiscard]] const Parameter* next() const {
        const std::vector<Parameter>& all = command_.positionals;
        if (option_ != nullptr)
            return option_;
        if (positionals_ < all.size())
            return &all[positionals_];
        return !all.empty() && all.back().takesSeveral() ? &all.back() : nullptr;
    }

private:
    const Syntax& command_;
    const Parameter* option_ = nullptr;
    std::size_t positionals_ = 0;
    bool optionsEnded_ = false;
};

/// The name that the help gives a value says whether it is a file, and of which kind.
std::string filesThatFit(const Parameter& parameter) {
    const std::size_t length = parameter.valueName.size() - (parameter.takesSeveral() ? 3 : 0);
    const std::string name = parameter.valueName.substr(0, length);
    if (name == "DIR")
        return "folders";
    if (name == "LEVEL" || name == "PATH")
        return "files json";
    if (const std::size_t dot = name.find('.'); dot != std::string::npos)
        return "files " + name.substr(dot + 1);
    return name == "FILE" || name == "RUN" || name == "A" || name == "B" ? "files" : "none";
}

std::string valueOffers(const Parameter* parameter) {
    if (parameter == nullptr)
        return "none\n";
    std::string lines = filesThatFit(*parameter) + "\n";
    for (const std::string& choice : parameter->choices)
        lines += choice + "\t\n";
    return lines;
}

std::string flagOffers(const Syntax& command) {
    std::string lines = "none\n--help\tPrint the help\n--version\tPrint the version\n";
    for (const OptionGroup& group : command.groups)
        for (const Parameter& option : group.options)
            for (const std::string& flag : option.flags)
                lines += flag + "\t" + option.help + "\n";
    return lines;
}

std::string offersWithin(const Syntax& command, Words words) {
    ArgumentCursor cursor(command);
    for (const std::string& word : words.first(words.size() - 1))
        cursor.pass(word);
    const std::string& last = words.back();
    if (!cursor.isFlag(last))
        return valueOffers(cursor.next());
    if (const std::size_t equals = last.find('='); equals != std::string::npos)
        return valueOffers(optionWithFlag(command, last.substr(0, equals)));
    return flagOffers(command);
}

} // namespace

std::string completions(std::span<const Syntax> commands, Words words) {
    const auto named = std::ranges::find(commands, words.front(), &Syntax::name);
    if (named != commands.end() && words.size() > 1)
        return offersWithin(*named, words.subspan(1));
    std::string lines = offersWithin(commands.front(), words);
    if (words.size() == 1 && !words.front().starts_with('-'))
        for (const Syntax& command : commands)
            lines += command.name + "\t" + command.summary + "\n";
    return lines;
}

} // namespace ferretsim::cli

#include "support/diagnostics.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

std::string withoutLastNewline(std::string text) {
    if (text.ends_with('\n'))
        text.pop_back();
    return text;
}

std::shared_ptr<const Diagnostic> firstError(const Diagnostics& diagnostics) {
    const auto found = std::ranges::find(diagnostics.kept(), Severity::Error, &Diagnostic::severity);
    return std::make_shared<Diagnostic>(found == diagnostics.kept().end() ? Diagnostic{} : *found);
}

/// The message without the names and numbers that differ from copy to copy.
std::string gistOf(std::string_view message) {
    std::string gist;
    bool quoted = false;
    for (const char c : message.substr(0, message.find("; did you mean"))) {
        quoted = quoted != (c == '"');
        if (!quoted && std::string_view("0123456789.+-e").find(c) == std::string_view::npos)
            gist += c;
    }
    return gist;
}

} // namespace

std::string placeText(std::string file, Place place) {
    if (place.line != 0)
        file += ':' + std::to_string(place.line);
    if (place.line != 0 && place.column != 0)
        file += ':' + std::to_string(place.column);
    return file;
}

std::string includersText(const Diagnostic& diagnostic) {
    std::string text;
    for (const std::string& includer : diagnostic.includers)
        text += (text.empty() ? " (included by " : ", from ") + includer;
    return text.empty() ? text : text + ')';
}

std::string describe(const Diagnostic& diagnostic) {
    std::string line = placeText(diagnostic.file, diagnostic.place);
    if (!line.empty())
        line += ": ";
    line += diagnostic.severity == Severity::Error ? "error: " : "warning: ";
    if (!diagnostic.path.empty())
        line += diagnostic.path + ": ";
    return line + diagnostic.message + includersText(diagnostic);
}

// Two messages about the same thing are two mistakes. One without a message was made past mostKept.
bool Diagnostics::isEcho(const Diagnostic& diagnostic) const {
    return diagnostic.place.column != 0 && std::ranges::any_of(kept_, [&](const Diagnostic& kept) {
               if (kept.place.line != diagnostic.place.line || kept.place.column != diagnostic.place.column ||
                   kept.severity != diagnostic.severity || kept.file != diagnostic.file)
                   return false;
               return kept.message == diagnostic.message || diagnostic.message.empty() ||
                      (kept.path != diagnostic.path && gistOf(kept.message) == gistOf(diagnostic.message));
           });
}

void Diagnostics::add(Diagnostic diagnostic) {
    const std::size_t count = ++(diagnostic.severity == Severity::Error ? errors_ : warnings_);
    if (isEcho(diagnostic))
        return;
    const auto alike = std::ranges::count(kept_, diagnostic.severity, &Diagnostic::severity);
    if (count > mostKept && (diagnostic.message.empty() || static_cast<std::size_t>(alike) == mostKept)) {
        ++unshown_.at(static_cast<std::size_t>(diagnostic.severity));
        return;
    }
    const auto later = std::ranges::find_if(kept_, [&](const Diagnostic& other) {
        return other.file == diagnostic.file && diagnostic.place < other.place;
    });
    kept_.insert(later, std::move(diagnostic));
}

std::string Diagnostics::text() const {
    std::string lines;
    for (const Diagnostic& diagnostic : kept_)
        lines += describe(diagnostic) + '\n';
    const auto [moreWarnings, moreErrors] = unshown_;
    if (moreErrors > 0)
        lines += "and " + std::to_string(moreErrors) + " more errors\n";
    if (moreWarnings > 0)
        lines += "and " + std::to_string(moreWarnings) + " more warnings\n";
    return lines;
}

void Diagnostics::throwIfErrors() const {
    if (errors_ != 0)
        throw InputError(*this);
}

InputError::InputError(const Diagnostics& diagnostics)
    : std::runtime_error(withoutLastNewline(diagnostics.text())), first_(firstError(diagnostics)) {}

InputError::InputError(const Diagnostic& diagnostic)
    : std::runtime_error(describe(diagnostic)), first_(std::make_shared<Diagnostic>(diagnostic)) {}

InputError::InputError(const std::string& message)
    : InputError(Diagnostic{Severity::Error, "", {}, "", message}) {}

} // namespace ferretsim

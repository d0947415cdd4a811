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

} // namespace

std::string describe(const Diagnostic& diagnostic) {
    std::string line = diagnostic.file;
    if (diagnostic.place.line != 0) {
        line += ':' + std::to_string(diagnostic.place.line);
        if (diagnostic.place.column != 0)
            line += ':' + std::to_string(diagnostic.place.column);
    }
    if (!line.empty())
        line += ": ";
    line += diagnostic.severity == Severity::Error ? "error: " : "warning: ";
    if (!diagnostic.path.empty())
        line += diagnostic.path + ": ";
    return line + diagnostic.message;
}

void Diagnostics::add(Diagnostic diagnostic) {
    std::size_t& count = diagnostic.severity == Severity::Error ? errors_ : warnings_;
    if (++count > mostKept)
        return;
    const auto later = std::ranges::find_if(kept_, [&](const Diagnostic& other) {
        return other.file == diagnostic.file && diagnostic.place < other.place;
    });
    kept_.insert(later, std::move(diagnostic));
}

std::string Diagnostics::text() const {
    std::string lines;
    for (const Diagnostic& diagnostic : kept_)
        lines += describe(diagnostic) + '\n';
    if (errors_ > mostKept)
        lines += "and " + std::to_string(errors_ - mostKept) + " more errors\n";
    if (warnings_ > mostKept)
        lines += "and " + std::to_string(warnings_ - mostKept) + " more warnings\n";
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

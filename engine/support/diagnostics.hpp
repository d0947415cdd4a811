// Errors and warnings about the user's input, gathered so that all can be shown at once.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace ferretsim {

/// Both count from 1; 0 is "not known". Columns count characters.
struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t inclusion = 0; ///< of Level::inclusions, from 1; 0 for the level's own file

    auto operator<=>(const Place&) const = default;
};

enum class Severity : std::uint8_t { Warning, Error };

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file; ///< or the flag that gave the value; may be empty
    Place place;
    std::string path; ///< such as bodies.puck.radius; may be empty
    std::string message;
    std::vector<std::string>
        includers{}; ///< the places of the includes that led to the file, innermost first
};

/// "level.json:6:5", as far as it is known.
std::string placeText(std::string file, Place place);

/// " (included by pair.json:2:5, from scene.json:4:3)", or nothing.
std::string includersText(const Diagnostic& diagnostic);

/// One line without its end: "level.json:6:5: error: bodies.puck.radius: expected ...".
std::string describe(const Diagnostic& diagnostic);

class Diagnostics {
public:
    /// Of each severity this many are kept; the rest are only counted.
    static constexpr std::size_t mostKept = 100;

    /// What a repeat or an include makes of one mistake is counted each time, but shown once.
    void add(Diagnostic diagnostic);

    [[nodiscard]] std::size_t errorCount() const { return errors_; }
    [[nodiscard]] std::size_t warningCount() const { return warnings_; }

    /// Whether another error will be shown. A hint goes through all names, so it is not worth making
    /// otherwise.
    [[nodiscard]] bool keepsErrors() const { return errors_ < mostKept; }

    /// File by file, in the order of their lines.
    [[nodiscard]] const std::vector<Diagnostic>& kept() const { return kept_; }

    /// A line for each, ended by a newline, and a last one that counts those not kept.
    [[nodiscard]] std::string text() const;

    /// Throws an InputError that holds the warnings too.
    void throwIfErrors() const;

private:
    [[nodiscard]] bool isEcho(const Diagnostic& diagnostic) const;

    std::vector<Diagnostic> kept_;
    std::array<std::size_t, 2> unshown_{}; ///< by Severity: those that were neither kept nor echoes
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

/// Bad input or usage. what() is ready to print: its lines say "error:", and the last has no newline.
class InputError : public std::runtime_error {
public:
    explicit InputError(const Diagnostics& diagnostics);
    explicit InputError(const Diagnostic& diagnostic);
    explicit InputError(const std::string& message);

    /// For a caller that gathers errors: the first, which is the only one unless it came from Diagnostics.
    [[nodiscard]] const Diagnostic& first() const { return *first_; }

private:
    std::shared_ptr<const Diagnostic> first_; ///< shared, since copying an exception must not throw
};

} // namespace ferretsim

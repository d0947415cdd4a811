// Working out the expressions that stand in a level's keys.
#pragma once

#include "expression/formula.hpp"
#include "level/text/json.hpp"
#include "support/digest.hpp"

namespace ferretsim {

/// The values that lead from a file's root, or from a path's end, to the one in hand.
using Trail = std::span<const Json* const>;

/// Says what names mean where a value stands.
class NameScope {
public:
    enum class Use : std::uint8_t { Value, PartOfName };

    virtual ~NameScope() = default;

    /// Empty if the value is not to be had, and nothing need be said about that. Throws InputError.
    virtual std::optional<double> evaluate(std::string_view text, Trail trail, Use use) = 0;

    /// Whether a {brace} in a name is an expression. Where there are no names to use, it is plain text.
    [[nodiscard]] virtual bool hasNames() const = 0;

    /// Of the file whose values are read; see Place.
    [[nodiscard]] virtual Index inclusion() const { return 0; }
};

/// An expression in a key. Each name in it is an input, so it is parsed once for all copies and prefabs.
class KeyFormula {
public:
    /// Throws InputError.
    explicit KeyFormula(std::string_view text);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] bool draws() const { return formula_.draws(); }

    /// From a value for each name. Throws InputError if the result is not finite.
    [[nodiscard]] double operator()(std::span<const double> values, std::uint64_t drawKey) const;

    /// For one of its names that means nothing. `known` has been offered those that do.
    [[noreturn]] void refuseName(std::size_t name, NearMiss& known) const;

private:
    std::string text_;
    std::vector<std::string> names_;
    std::vector<std::size_t> offsets_; ///< where each name first stands
    Formula formula_;
};

/// What fixes the draws of an entity, or with no name those of the level itself.
Digest drawsOf(double seed, std::string_view entity);

/// What fixes those of a key below it. A list's item goes by its name if it has one, so that order does not
/// count.
std::uint64_t drawKeyOf(Digest owner, Trail trail);

} // namespace ferretsim

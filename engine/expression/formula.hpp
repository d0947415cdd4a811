// An expression whose names have been looked up, so that evaluating it is only arithmetic.
#pragma once

#include "expression/curve.hpp"
#include "expression/term.hpp"
#include "support/index.hpp"
#include "support/text.hpp"

#include <memory>
#include <optional>
#include <span>
#include <variant>

namespace ferretsim {

/// A place among the numbers that a formula is evaluated with.
struct Input {
    Index slot = 0;
};

/// What a term stands for. A curve is for a call, and is applied to its one operand.
using Meaning = std::variant<double, Input, std::shared_ptr<const Curve>>;

/// Gives a meaning to what the language itself does not know. Each place where expressions stand has one.
class Binder {
public:
    virtual ~Binder() = default;

    /// Is asked of every name, path, call and @, from the outside in. It answers for the whole term, or
    /// leaves it to the language by giving nothing. Throws ExpressionError, or an InputError about that term.
    virtual std::optional<Meaning> bind(const Term& term) = 0;

    /// The names, or for a call the functions, that it knows, for the hint in a message.
    virtual void offerNames(const Term& unknown, NearMiss& nearMiss) const = 0;

    /// Whether random() and gauss() may be used.
    [[nodiscard]] virtual bool allowsDraws() const { return false; }
};

class Formula {
public:
    /// Is 0.
    Formula() = default;

    /// Throws ExpressionError.
    Formula(const Term& term, Binder& binder);

    /// NaN stands for an empty value, both in and out. Each draw is fixed by `drawKey` and by how many stand
    /// before it.
    [[nodiscard]] double operator()(std::span<const double> inputs, std::uint64_t drawKey = 0) const;

    /// Its value, if it has no input and no draw.
    [[nodiscard]] std::optional<double> constant() const;

    [[nodiscard]] bool draws() const { return draws_ > 0; }

private:
    /// It works on a stack.
    struct Instruction {
        enum class Kind : std::uint8_t {
            Constant,
            Input,
            Add,
            Subtract,
            Multiply,
            Apply,
            Curve,
            Uniform,
            Normal
        };

        Kind kind = Kind::Constant;
        Index number = 0; ///< of the input, the operands, the curve or the draw
        double constant = 0;
        double (*apply)(const double*) = nullptr;
    };

    class Compiler;

    std::vector<Instruction> program_{Instruction{}};
    std::vector<std::shared_ptr<const Curve>> curves_;
    Index draws_ = 0;
};

/// Whether the language gives this name a meaning of its own, so that users may not.
bool isReservedName(std::string_view name);

/// The same for the name of a function.
bool isReservedFunction(std::string_view name);

} // namespace ferretsim

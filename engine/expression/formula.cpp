#include "expression/formula.hpp"

#include "expression/arithmetic.hpp"
#include "expression/parser.hpp"
#include "math/draws.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

namespace ferretsim {
namespace {

/// Within one pair of brackets there wait at most a left side for each binding, and two arguments.
constexpr std::size_t deepestStack = 9 * (deepestExpression + 1);

constexpr auto languageConstants = std::to_array<std::pair<std::string_view, double>>(
    {{"pi", std::numbers::pi}, {"deg", std::numbers::pi / 180}});

/// Those that look at a run. Only a Binder can give them a meaning.
constexpr auto runFunctions = std::to_array<std::string_view>(
    {"mean", "when", "rms", "integral", "argmax", "argmin", "sum", "count", "distance"});

bool isRunFunction(std::string_view name) {
    return std::ranges::any_of(runFunctions,
                               [&](std::string_view known) { return equalIgnoringCase(name, known); });
}

void requireOperands(const Term& call, std::size_t count, bool orMore = false) {
    if (call.operands.size() < count || (call.operands.size() > count && !orMore))
        throw ExpressionError(call, call.name + "() takes " + std::to_string(count) +
                                        (orMore ? " or more" : "") + (count == 1 ? " value" : " values") +
                                        ", and has " + std::to_string(call.operands.size()));
}

const Operation* operationFor(const Term& term) {
    for (const Operation& operation : operations())
        if (equalIgnoringCase(term.name, operation.name) &&
            (term.is(Term::Kind::Call) || operation.operands == term.operands.size()))
            return &operation;
    return nullptr;
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): deepestExpression bounds it.
class Formula::Compiler {
public:
    Compiler(Formula& formula, Binder& binder)
        : formula_(formula), program_(formula.program_), binder_(binder) {}

    void add(const Term& term) {
        // A long sum is a deep tree, so its left edge is walked in a loop.
        std::vector<const Term*> operators;
        const Term* first = &term;
        for (; first->is(Term::Kind::Operator); first = &first->operands.front())
            operators.push_back(first);
        addOperand(*first);
        for (; !operators.empty(); operators.pop_back()) {
            if (operators.back()->operands.size() > 1)
                add(operators.back()->operands.back());
            addOperation(*operationFor(*operators.back()));
        }
    }

private:
    using Kind = Instruction::Kind;

    void addOperand(const Term& term) {
        if (term.is(Term::Kind::Number))
            addMeaning(term, term.number);
        else if (const std::optional<Meaning> meaning = askBinder(term))
            addMeaning(term, *meaning);
        else if (term.is(Term::Kind::Name))
            addMeaning(term, constantNamed(term));
        else if (term.is(Term::Kind::Call))
            addCall(term);
        else
            throw ExpressionError(term,
                                  term.is(Term::Kind::At)
                                      ? "only a measure can look at another time with @"
                                      : "only a measure, a control or a trigger can read the state of a run");
    }

    std::optional<Meaning> askBinder(const Term& term) {
        try {
            return binder_.bind(term);
        } catch (const InputError& error) {
            throw ExpressionError(term, error.first().message);
        }
    }

    void addMeaning(const Term& term, const Meaning& meaning) {
        if (const auto* constant = std::get_if<double>(&meaning)) {
            program_.push_back({.constant = *constant});
        } else if (const auto* input = std::get_if<Input>(&meaning)) {
            program_.push_back({Kind::Input, input->slot});
        } else {
            requireOperands(term, 1);
            add(term.operands.front());
            program_.push_back({Kind::Curve, countOf(formula_.curves_)});
            formula_.curves_.push_back(std::get<std::shared_ptr<const Curve>>(meaning));
        }
    }

    [[nodiscard]] double constantNamed(const Term& term) const {
        NearMiss nearMiss(term.name);
        for (const auto& [name, value] : languageConstants) {
            if (term.name == name)
                return value;
            nearMiss.offer(name);
        }
        if (term.name == "time")
            throw ExpressionError(term, "only a measure, a control or a trigger can read the time");
        binder_.offerNames(term, nearMiss);
        throw ExpressionError(term, "unknown name " + inQuotes(term.name) + nearMiss.hint());
    }

    void addCall(const Term& call) {
        if (call.isCallOf("random") || call.isCallOf("gauss"))
            return addDraw(call);
        const Operation* operation = operationFor(call);
        if (operation == nullptr)
            refuseCall(call);
        requireOperands(call, operation->operands, operation->folds);
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            add(call.operands[i]);
            if (i + 1 >= operation->operands)
                addOperation(*operation);
        }
    }

    [[noreturn]] void refuseCall(const Term& call) const {
        if (isRunFunction(call.name))
            throw ExpressionError(call, call.name + "() cannot stand here; it is for measures");
        NearMiss nearMiss(call.name);
        for (const Operation& operation : operations())
            if (isPlainName(operation.name))
                nearMiss.offer(operation.name);
        nearMiss.offer("random");
        nearMiss.offer("gauss");
        binder_.offerNames(call, nearMiss);
        throw ExpressionError(call, "unknown function " + inQuotes(call.name) + nearMiss.hint());
    }

    void addDraw(const Term& call) {
        if (!binder_.allowsDraws())
            throw ExpressionError(call,
                                  call.name + "() can stand only in a level's keys; make it a parameter");
        requireOperands(call, 2);
        add(call.operands[0]);
        add(call.operands[1]);
        program_.push_back({call.isCallOf("random") ? Kind::Uniform : Kind::Normal, formula_.draws_++});
    }

    /// The commonest three are done in place, which is several times quicker than a call.
    static Kind kindFor(const Operation& operation) {
        if (operation.name == "-" && operation.operands == 2)
            return Kind::Subtract;
        return operation.name == "+" ? Kind::Add : operation.name == "*" ? Kind::Multiply : Kind::Apply;
    }

    /// One of constants is done at once.
    void addOperation(const Operation& operation) {
        const auto operands = std::span(program_).last(operation.operands);
        if (!std::ranges::all_of(operands,
                                 [](const Instruction& each) { return each.kind == Kind::Constant; })) {
            program_.push_back({kindFor(operation), operation.operands, 0, operation.apply});
            return;
        }
        std::array<double, 3> values{};
        std::ranges::transform(operands, values.begin(), &Instruction::constant);
        program_.resize(program_.size() - operands.size() + 1);
        program_.back().constant = operation.apply(values.data());
    }

    Formula& formula_;
    std::vector<Instruction>& program_;
    Binder& binder_;
};
// NOLINTEND(misc-no-recursion)

Formula::Formula(const Term& term, Binder& binder) {
    program_.clear();
    Compiler(*this, binder).add(term);
}

// NOLINTBEGIN(clang-analyzer-core.*): the compiler puts the operands before each operation.
double Formula::operator()(std::span<const double> inputs, std::uint64_t drawKey) const {
    using Kind = Instruction::Kind;
    std::array<double, deepestStack>
        stack; // NOLINT(cppcoreguidelines-pro-type-member-init): too slow to clear
    double* next = stack.data();
    double top = 0; // the rest of the stack ends before `next`
    for (const Instruction& step : program_) {
        switch (step.kind) {
        case Kind::Constant:
            *next++ = std::exchange(top, step.constant);
            break;
        case Kind::Input:
            *next++ = std::exchange(top, inputs[step.number]);
            break;
        case Kind::Add:
            top = *--next + top;
            break;
        case Kind::Subtract:
            top = *--next - top;
            break;
        case Kind::Multiply:
            top = *--next * top;
            break;
        case Kind::Apply:
            *next = top;
            next -= step.number - 1;
            top = step.apply(next);
            break;
        case Kind::Curve:
            top = (*curves_[step.number])(top);
            break;
        case Kind::Uniform:
        case Kind::Normal:
            top = (step.kind == Kind::Uniform ? uniformDraw : normalDraw)(
                *--next, top, Digest().add(drawKey).add(step.number).value());
            break;
        }
    }
    return top;
}
// NOLINTEND(clang-analyzer-core.*)

std::optional<double> Formula::constant() const {
    const bool isConstant = program_.size() == 1 && program_.front().kind == Instruction::Kind::Constant;
    return isConstant ? std::optional(program_.front().constant) : std::nullopt;
}

bool isReservedName(std::string_view name) {
    return name == "time" ||
           std::ranges::any_of(languageConstants, [&](const auto& each) { return each.first == name; });
}

bool isReservedFunction(std::string_view name) {
    const Term call{.kind = Term::Kind::Call, .name = std::string(name)};
    return operationFor(call) != nullptr || isRunFunction(name) || call.isCallOf("random") ||
           call.isCallOf("gauss");
}

} // namespace ferretsim

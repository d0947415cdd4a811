#include "expression/formula.hpp"
#include "expression/parser.hpp"
#include "fuzz/targets.hpp"
#include "level/resolve/rewriting.hpp"

#include <bit>
#include <cmath>

namespace ferretsim::fuzz {
namespace {

/// Every name and column is 0.75: as a constant, which is folded away, or as an input.
class EverythingKnown final : public Binder {
public:
    static constexpr double value = 0.75;

    explicit EverythingKnown(bool asConstant) : asConstant_(asConstant) {}

    std::optional<Meaning> bind(const Term& term) override {
        if (term.is(Term::Kind::Call))
            return std::nullopt;
        return asConstant_ ? Meaning(value) : Meaning(Input{0});
    }
    void offerNames(const Term& /*unknown*/, NearMiss& /*nearMiss*/) const override {}
    [[nodiscard]] bool allowsDraws() const override { return true; }

private:
    bool asConstant_;
};

/// All empty values are alike.
std::uint64_t bitsOf(const std::string& text, bool folding) {
    EverythingKnown binder(folding);
    const Formula formula = explaining(text, [&] { return Formula(parseExpression(text), binder); });
    const double result = formula(std::array{EverythingKnown::value});
    return std::isnan(result) ? 1 : std::bit_cast<std::uint64_t>(result);
}

} // namespace

void expression(std::string_view input) {
    std::string text(input);
    const std::uint64_t bits = bitsOf(text, false);
    require(bitsOf(text, true) == bits, "folding constants changes no bit", input);

    // As a prefab's expressions are rewritten.
    rewrite(text, {[](const Path& path) { return std::optional(pathText(path) + ' '); },
                   [](const std::string& name, NameRole role) {
                       return role == NameRole::Function ? std::nullopt
                                                         : std::optional(' ' + nameText("my " + name) + ' ');
                   }});
    std::uint64_t rewritten = bits;
    require(accepts([&] { rewritten = bitsOf(text, false); }) || text.size() > longestExpression,
            "a rewritten expression is accepted", text);
    require(rewritten == bits, "renaming changes no value", text);
}

} // namespace ferretsim::fuzz

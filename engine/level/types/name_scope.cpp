#include "level/types/name_scope.hpp"

#include "expression/parser.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

class NameCollector final : public Binder {
public:
    NameCollector(std::vector<std::string>& names, std::vector<std::size_t>& offsets)
        : names_(names), offsets_(offsets) {}

    std::optional<Meaning> bind(const Term& term) override {
        if (!term.is(Term::Kind::Name) || isReservedName(term.name))
            return std::nullopt;
        const auto slot = static_cast<Index>(std::ranges::find(names_, term.name) - names_.begin());
        if (slot == countOf(names_)) {
            names_.push_back(term.name);
            offsets_.push_back(term.begin);
        }
        return Input{slot};
    }

    void offerNames(const Term& /*unknown*/, NearMiss& /*nearMiss*/) const override {}
    [[nodiscard]] bool allowsDraws() const override { return true; }

private:
    std::vector<std::string>& names_;
    std::vector<std::size_t>& offsets_;
};

} // namespace

KeyFormula::KeyFormula(std::string_view text) : text_(text) {
    NameCollector collector(names_, offsets_);
    formula_ = explaining(text, [&] { return Formula(parseExpression(text), collector); });
}

double KeyFormula::operator()(std::span<const double> values, std::uint64_t drawKey) const {
    const double value = formula_(values, drawKey);
    if (!std::isfinite(value))
        throw InputError(inQuotes(text_) + (std::isnan(value) ? " is not a number" : " is infinite"));
    return value + 0.0; // never −0
}

void KeyFormula::refuseName(std::size_t name, NearMiss& known) const {
    const std::string& typed = names_[name];
    known.offer("pi");
    known.offer("deg");
    const bool isIndex = typed == "i" || typed == "j" || typed == "k" || typed == "n";
    const std::string hint = isIndex ? "; it counts copies only in an entry that has a repeat" : known.hint();
    throw InputError(
        ExpressionError(offsets_[name], "no parameter is named " + inQuotes(typed) + hint).explain(text_));
}

Digest drawsOf(double seed, std::string_view entity) {
    return Digest().add(static_cast<std::uint64_t>(seed)).add(entity);
}

std::uint64_t drawKeyOf(Digest owner, Trail trail) {
    for (const Json* value : trail) {
        if (value->position == noIndex)
            owner.add(lowercase(value->key));
        else if (const Json* name = value->member("name"))
            owner.add(name->text);
        else
            owner.add(value->position);
    }
    return owner.value();
}

} // namespace ferretsim

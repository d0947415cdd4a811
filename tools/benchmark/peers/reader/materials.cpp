#include "reader/reader.hpp"

namespace peers {

void Reader::readCombine(const Json& json) {
    const auto rule = [](const std::string& word) {
        return choose<Combine>(word, {"weighted", "geometric", "min", "max", "multiply", "body"}, "combine");
    };
    if (json.is_string()) {
        level.frictionRule = level.restitutionRule = rule(json);
        return;
    }
    Object o(json, "combine");
    level.frictionRule = rule(o.word("friction", "weighted"));
    level.restitutionRule = rule(o.word("restitution", "weighted"));
    o.finish();
}

PairOverride Reader::readCoefficients(Object& o, double highestFriction) {
    PairOverride c{o.maybe("kineticFriction"), o.maybe("restitution"), o.maybe("rollingFriction"),
                   o.maybe("pivotFriction")};
    if (const auto friction = o.maybe("friction"); friction && !c.friction)
        c.friction = 0.8 * std::min(*friction, highestFriction);
    if (!c.restitution)
        c.restitution = o.maybe("elasticity");
    uses("rollingFriction", c.rolling > 0.0);
    uses("pivotFriction", c.pivot > 0.0);
    return c;
}

int Reader::addMaterial(const Json& json, const std::string& name) {
    Object o(json, "materials." + name);
    const PairOverride c = readCoefficients(o, 2);
    level.materials.push_back(
        {name, std::clamp(o.get("density", 1000.0), 0.1, 1e5),
         std::clamp(c.friction.value_or(0.48), 0.0, 2.0), std::clamp(c.restitution.value_or(0), 0.0, 1.0),
         std::clamp(o.get("frictionWeight", 1.0), 0.0, 100.0),
         std::clamp(o.get("restitutionWeight", o.get("elasticityWeight", 1.0)), 0.0, 100.0),
         std::clamp(c.rolling.value_or(0), 0.0, 2.0), std::clamp(c.pivot.value_or(0), 0.0, 2.0)});
    o.finish();
    return int(level.materials.size()) - 1;
}

int Reader::material(const Json* json, int fallback) {
    if (!json)
        return fallback;
    if (json->is_object()) {
        const auto [entry, added] = inlineMaterialIndex_.try_emplace(json->dump());
        if (added)
            entry->second = addMaterial(*json, "(in place)");
        return entry->second;
    }
    const auto found = materialIndex_.find(*json);
    if (found == materialIndex_.end())
        unsupported("material " + json->dump() + " is not defined in the level");
    return found->second;
}

void Reader::readPair(const Json& json) {
    Object o(json, "materialPairs");
    const Json& between = o.list("between");
    const int a = material(&between.at(0));
    const int b = material(&between.at(1));
    const PairOverride& pair = level.pairs[std::minmax(a, b)] = readCoefficients(o, HUGE_VAL);
    uses("rollingFriction in materialPairs", pair.rolling.has_value());
    o.finish();
}

Scope Reader::readScope(Object& owner) {
    const Json* json = owner.take("friction");
    if (!json)
        return {};
    Object o(*json, "friction");
    Scope scope{o.maybe("scale"), {}};
    if (const Json* anisotropy = o.take("anisotropy")) {
        Object a(*anisotropy, "friction.anisotropy");
        scope.anisotropy = {normalized(a.need<Vec3>("axis")), a.need("across"),
                            lower(a.word("frame")) == "body"};
        a.finish();
        uses("anisotropy");
    }
    o.finish();
    return scope;
}

} // namespace peers

#include "laws/scope.hpp"
#include "laws/surface.hpp"
#include "study/explain/origins.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim {
namespace {

/// One of a pair's numbers, at each stage on its way to a contact.
struct Coefficient {
    std::string_view key;
    double Material::*ofMaterial;
    std::optional<double> PairSpec::*ofEntry;
    double PairCoefficients::*ofPair;
    std::string_view scopeKey = {}; ///< the one that changes it
    std::string_view ruleKey = {};  ///< in `combine`; without one, `choice` says how it is combined
    std::string_view choice = {};
};

// clang-format off
constexpr std::array<Coefficient, 6> pairCoefficients{{
    {"friction", &Material::staticFriction, &PairSpec::friction, &PairCoefficients::staticFriction, "scale", "friction"},
    {"kineticFriction", &Material::kineticFriction, &PairSpec::kineticFriction, &PairCoefficients::kineticFriction, "scale", "friction"},
    {"restitution", &Material::restitution, &PairSpec::restitution, &PairCoefficients::restitution, "", "restitution"},
    {"rollingFriction", &Material::rollingFriction, &PairSpec::rollingFriction, &PairCoefficients::rollingFriction, "rollingScale", "", "the larger"},
    {"pivotFriction", &Material::pivotFriction, &PairSpec::pivotFriction, &PairCoefficients::pivotFriction, "pivot", "", "the larger"},
    {"softness", &Material::softness, &PairSpec::softness, &PairCoefficients::softness, "", "", "the smaller"},
}};
// clang-format on

constexpr std::array<std::string_view, 6> ruleNames{"weighted", "geometric", "min",
                                                    "max",      "multiply",  "body"};

/// The account of one material of a dynamic body, a, against one material of b.
class PairAccount {
public:
    PairAccount(const Level& level, const Model& model, const Stuff& a, const Stuff& b,
                const std::optional<Vec3>& point)
        : level_(level), model_(model), a_(a), b_(b), point_(point), settings_(model.initialSettings),
          bothDynamic_(b.collider->body < model.dynamicCount) {
        if (!point)
            std::ranges::fill(settings_.zoneFriction, FrictionScope{});
        const NamedMaterials named(level);
        fileEntry_ = entryAmong(level.materialFileContents.pairs, named);
        levelEntry_ = entryAmong(level.materialPairs, named);
    }

    [[nodiscard]] std::string text() const {
        const Surface surface = surfaceWith(settings_, point_.value_or(Vec3{}));
        std::string all;
        for (const Coefficient& coefficient : pairCoefficients)
            all += fmt::format("\n{} = {}\n", coefficient.key,
                               figureText(surface.coefficients.*coefficient.ofPair)) +
                   pairLines(coefficient) + scopeLines(coefficient.scopeKey) + thresholdLine(coefficient);
        if (surface.gripAxis != Vec3{})
            all += fmt::format("\nanisotropy = {} times the grip across the world's {}\n",
                               figureText(surface.gripAcross), figureText(surface.gripAxis)) +
                   scopeLines("anisotropy");
        return all + complianceText() + zoneLines() + timelineLines();
    }

private:
    struct Scope {
        std::string owner;
        const Source* source;
        const FrictionScope* keys;
    };

    [[nodiscard]] const Material& materialOf(const Stuff& stuff) const {
        return model_.pairs.material(stuff.collider->material);
    }
    [[nodiscard]] const Quat& rotationOf(const Stuff& stuff) const {
        return model_.initialBodies[stuff.collider->body].rotation;
    }

    [[nodiscard]] Surface surfaceWith(const Settings& settings, const Vec3& point) const {
        return surfaceAt(model_, settings, *a_.collider, rotationOf(a_), *b_.collider, rotationOf(b_), point);
    }

    [[nodiscard]] const PairSpec* entryAmong(const std::vector<PairSpec>& entries,
                                             const NamedMaterials& named) const {
        const auto found = std::ranges::find_if(entries, [&](const PairSpec& entry) {
            return std::minmax({named.find(entry.between[0]), named.find(entry.between[1])}) ==
                   std::minmax({a_.named, b_.named});
        });
        return found != entries.end() ? &*found : nullptr;
    }

    /// What the pair table makes of the two materials alone.
    [[nodiscard]] double combinedValue(const Coefficient& coefficient) const {
        PairTable table;
        table.assign({materialOf(a_), materialOf(b_)}, level_.combine);
        PairSpec slippery; // so that static friction is not yet raised to kinetic
        slippery.kineticFriction = 0;
        if (coefficient.key == "friction")
            table.replace(0, 1, slippery);
        return table.between(0, 1, bothDynamic_).*coefficient.ofPair;
    }

    [[nodiscard]] CombineRule ruleOf(const Coefficient& coefficient) const {
        return coefficient.ruleKey == "friction" ? level_.combine.friction : level_.combine.restitution;
    }

    [[nodiscard]] std::string materialLine(const Coefficient& coefficient, const Stuff& stuff) const {
        const Material& material = materialOf(stuff);
        std::string meaning = inQuotes(model_.bodyNames[stuff.collider->body]) + ", of " + stuff.title;
        std::string origin = stuff.originOf(level_, coefficient.key);
        if (!coefficient.ruleKey.empty() && ruleOf(coefficient) == CombineRule::Weighted) {
            const double weight =
                coefficient.ruleKey == "friction" ? material.frictionWeight : material.restitutionWeight;
            const std::string weightOrigin =
                stuff.originOf(level_, std::string(coefficient.ruleKey) + "Weight");
            meaning += ", with weight " + figureText(weight);
            if (weightOrigin != origin && weightOrigin != "default")
                origin += "; weight: " + weightOrigin;
        }
        return workingLine(figureText(material.*coefficient.ofMaterial), meaning, origin);
    }

    /// From the two materials to the pair's value. Each stage overrides the one before.
    [[nodiscard]] std::string pairLines(const Coefficient& coefficient) const {
        std::string lines = materialLine(coefficient, a_) + materialLine(coefficient, b_);
        double value = combinedValue(coefficient);
        std::string meaning(coefficient.choice);
        std::string origin;
        if (!coefficient.ruleKey.empty()) {
            meaning = fmt::format("combined by the rule {}",
                                  ruleNames[static_cast<std::size_t>(ruleOf(coefficient))]);
            origin = originOfKey(level_, level_.source, "combine");
        }
        const auto overrideBy = [&](double newValue, std::string newMeaning, std::string newOrigin) {
            lines += workingLine(figureText(value), meaning + ", overridden", origin);
            value = newValue;
            meaning = std::move(newMeaning);
            origin = std::move(newOrigin);
        };
        if (fileEntry_ != nullptr && fileEntry_->*coefficient.ofEntry)
            overrideBy(
                (fileEntry_->*coefficient.ofEntry).value_or(0), "the pair's line in the material file",
                fmt::format("{}:{}", level_.materialFileContents.shownName, fileEntry_->source.place.line));
        if (levelEntry_ != nullptr && levelEntry_->*coefficient.ofEntry)
            overrideBy((levelEntry_->*coefficient.ofEntry).value_or(0), "the pair's entry in materialPairs",
                       originText(level_, levelEntry_->source.of(coefficient.key)));
        else if (levelEntry_ != nullptr && coefficient.key == "kineticFriction" && levelEntry_->friction)
            overrideBy(kineticFrictionOf(*levelEntry_).value_or(0),
                       figureText(kineticShare) + " × the friction in materialPairs",
                       originText(level_, levelEntry_->source.of("friction")));
        const PairCoefficients used =
            model_.pairs.between(a_.collider->material, b_.collider->material, bothDynamic_);
        if (used.staticFriction > value && coefficient.key == "friction")
            overrideBy(used.staticFriction, "raised to the kinetic friction", "");
        return lines + workingLine(figureText(used.*coefficient.ofPair), meaning, origin);
    }

    [[nodiscard]] std::string complianceText() const {
        const PairCoefficients used =
            model_.pairs.between(a_.collider->material, b_.collider->material, bothDynamic_);
        if (used.stiffness == infinity)
            return "";
        const auto account = [&](std::string_view key, double value, double Material::*own,
                                 std::optional<double> PairSpec::*ofEntry) {
            std::string lines = fmt::format("\n{} = {}\n", key, figureText(value));
            for (const Stuff* stuff : {&a_, &b_})
                if (materialOf(*stuff).contactStiffness < infinity)
                    lines += workingLine(figureText(materialOf(*stuff).*own),
                                         inQuotes(model_.bodyNames[stuff->collider->body]) + ", of " +
                                             stuff->title,
                                         originOfKey(level_, stuff->spec->source, key));
            return lines + (levelEntry_ != nullptr && levelEntry_->*ofEntry
                                ? workingLine(figureText(value), "the pair's entry in materialPairs",
                                              originText(level_, levelEntry_->source.of(key)))
                                : workingLine(figureText(value), "of the materials that give, in series"));
        };
        return account("contactStiffness", used.stiffness, &Material::contactStiffness,
                       &PairSpec::contactStiffness) +
               workingLine("", "the contact gives, so restitution plays no part") +
               account("contactDamping", used.damping, &Material::contactDamping, &PairSpec::contactDamping);
    }

    [[nodiscard]] std::string thresholdLine(const Coefficient& coefficient) const {
        if (coefficient.key != "restitution")
            return "";
        return workingLine("", fmt::format("no bounce below {} m/s", figureText(model_.restitutionThreshold)),
                           originOfKey(level_, level_.source, "restitutionThreshold"));
    }

    /// Those that reach the contact, the narrowest first.
    [[nodiscard]] std::vector<Scope> scopes() const {
        const auto ofBody = [&](const Stuff& stuff) {
            const Index body = stuff.collider->body;
            return Scope{"the body " + inQuotes(model_.bodyNames[body]), &sourceOfBody(level_, model_, body),
                         &settings_.bodies[body].friction};
        };
        std::vector<Scope> found{ofBody(a_)};
        for (std::size_t zone = model_.zones.size(); zone-- > 0;)
            if (point_ && zoneHoldsContact(model_.zones[zone], *a_.collider, *b_.collider, *point_))
                found.push_back({"the zone " + inQuotes(model_.zones[zone].name), &level_.zones[zone].source,
                                 &settings_.zoneFriction[zone]});
        found.insert(bothDynamic_ ? found.begin() + 1 : found.end(), ofBody(b_));
        found.push_back({"the level", &level_.source, &settings_.friction});
        return found;
    }

    /// The scope in force is the narrowest that has the value which the engine chose.
    [[nodiscard]] std::string scopeLines(std::string_view key) const {
        if (key.empty())
            return "";
        const std::optional<double> chosen =
            scopeValue(scopeAt(model_, settings_, *a_.collider, rotationOf(a_), *b_.collider, rotationOf(b_),
                               point_.value_or(Vec3{})),
                       key);
        std::string winner;
        std::string losers;
        for (const Scope& scope : scopes()) {
            const std::optional<double> value = scopeValue(*scope.keys, key);
            if (!value)
                continue;
            const bool wins = winner.empty() && value == chosen;
            (wins ? winner : losers) +=
                workingLine((key == "pivot" ? "= " : "× ") + figureText(*value),
                            fmt::format("{} of {}{}", key, scope.owner, wins ? "" : ", overridden"),
                            originOfScopeKey(level_, *scope.source, key));
        }
        return winner + losers;
    }

    /// What the scopes change, on one line.
    static std::string summaryOf(const Surface& surface) {
        std::string summary;
        for (const Coefficient& coefficient : pairCoefficients)
            if (const double value = surface.coefficients.*coefficient.ofPair;
                coefficient.scopeKey == "scale" || (!coefficient.scopeKey.empty() && value != 0))
                summary +=
                    fmt::format("{}{} {}", summary.empty() ? "" : ", ", coefficient.key, figureText(value));
        if (surface.gripAxis != Vec3{})
            summary += fmt::format(", anisotropy {} across {}", figureText(surface.gripAcross),
                                   figureText(surface.gripAxis));
        return summary;
    }

    /// Without a point, what each zone would do by itself.
    [[nodiscard]] std::string zoneLines() const {
        std::string lines;
        Settings settings = settings_;
        for (std::size_t i = 0; !point_ && i < model_.zones.size(); ++i) {
            const Zone& zone = model_.zones[i];
            settings.zoneFriction[i] = model_.initialSettings.zoneFriction[i];
            if (settings.zoneFriction[i] != FrictionScope{})
                lines += fmt::format("  {}: {}  ({})\n", inQuotes(zone.name),
                                     summaryOf(surfaceWith(settings, zone.pose.position)),
                                     originText(level_, level_.zones[i].source.of("friction")));
            settings.zoneFriction[i] = {};
        }
        return lines.empty() ? "" : "\nin zones (--at POINT gives the working)\n" + lines;
    }

    /// Makes a change if it is to a scope that may reach the contact, and says whose that is.
    std::string changeScope(const Change& change, Settings& settings) const {
        const auto* action = std::get_if<SetKey>(&change.action);
        if (action == nullptr || !action->isOfFrictionScope())
            return "";
        std::string owners;
        const auto changeOf = [&](Index target, const std::string& owner) {
            if (std::ranges::binary_search(change.targets, target) &&
                setKey(*action, target, model_, settings, {}))
                owners += (owners.empty() ? "" : " and ") + owner;
        };
        if (action->owner == SetKey::Owner::Level)
            changeOf(0, "the level");
        for (Index zone = 0; action->owner == SetKey::Owner::Zone && point_ && zone < countOf(model_.zones);
             ++zone)
            changeOf(zone, "the zone " + inQuotes(model_.zones[zone].name));
        if (action->owner == SetKey::Owner::Body)
            for (const Index body : {a_.collider->body, b_.collider->body})
                changeOf(body, (owners.empty() ? "the body " : "") + inQuotes(model_.bodyNames[body]));
        return owners;
    }

    [[nodiscard]] std::string timelineLines() const {
        std::string lines;
        Settings settings = settings_;
        const auto summarise = [&] { return summaryOf(surfaceWith(settings, point_.value_or(Vec3{}))); };
        std::string before = summarise();
        const std::vector<Change>& timeline = model_.script.timeline;
        std::string owner;
        for (std::size_t i = 0; i < timeline.size(); ++i) {
            const Change& change = timeline[i];
            if (const std::string changed = changeScope(change, settings);
                !changed.empty() && owner.find(changed) == std::string::npos)
                owner += (owner.empty() ? "" : " and ") + changed;
            if (i + 1 < timeline.size() && timeline[i + 1].time == change.time)
                continue;
            const std::string owners = std::exchange(owner, "");
            if (owners.empty() || summarise() == before)
                continue;
            before = summarise();
            lines +=
                fmt::format("  from {} s: {}  (the scope of {})\n", figureText(change.time), before, owners);
        }
        return lines.empty() ? "" : "\nas the timeline changes it\n" + lines;
    }

    const Level& level_;
    const Model& model_;
    const Stuff& a_;
    const Stuff& b_;
    std::optional<Vec3> point_;
    Settings settings_; ///< at the start; without a point, its zones set nothing
    bool bothDynamic_;
    const PairSpec* fileEntry_ = nullptr;
    const PairSpec* levelEntry_ = nullptr;
};

/// What else keeps the two apart, or slows one of them.
std::string remarksOn(const Level& level, const Model& model, Index a, Index b) {
    std::string remarks;
    if (!model.layersCollide(model.bodies[a].layer, model.bodies[b].layer))
        remarks += "A layer, a passThrough group or \"collide\" keeps them apart, so they never touch.\n";
    for (const Index body : {a, b}) {
        const auto remark = [&](std::string_view key, const std::string& value) {
            remarks += fmt::format("{} has {} = {}  ({})\n", inQuotes(model.bodyNames[body]), key, value,
                                   originOfKey(level, sourceOfBody(level, model, body), key));
        };
        const BodySettings& settings = model.initialSettings.bodies[body];
        const MassAndDrag<double>& response = model.bodies[body].response;
        if (!settings.enabled)
            remark("enabled", "false");
        if (settings.surfaceVelocity != Vec3{})
            remark("surfaceVelocity", figureText(settings.surfaceVelocity));
        if (response.linearDamping > 0)
            remark("linearDamping", figureText(response.linearDamping));
        if (response.angularDamping > 0)
            remark("angularDamping", figureText(response.angularDamping));
        if (a == b)
            break;
    }
    return remarks.empty() ? "" : '\n' + remarks;
}

} // namespace

std::string explainPair(const Level& level, const Model& model, Subject a, Subject b,
                        const std::optional<Vec3>& point) {
    if (a.body >= model.dynamicCount)
        std::swap(a, b);
    const std::string both = inQuotes(model.bodyNames[a.body]) + " and " + inQuotes(model.bodyNames[b.body]);
    if (a.body >= model.dynamicCount)
        return "Neither of " + both + " is dynamic, so no force acts between them.\n";

    const auto titleOf = [&](const Stuff& stuff) {
        const Index body = stuff.collider->body;
        return fmt::format("{} ({}{})", inQuotes(model.bodyNames[body]), kindOfBody(model, body),
                           stuff.parts);
    };
    const std::string where = point                 ? " at " + figureText(*point)
                              : model.zones.empty() ? ""
                                                    : " outside all zones";
    const std::vector<Stuff> others = stuffsOf(level, model, b);
    std::string text;
    for (const Stuff& own : stuffsOf(level, model, a)) {
        for (const Stuff& other : others) {
            text +=
                fmt::format("{}{} on {}{}\n", text.empty() ? "" : "\n", titleOf(own), titleOf(other), where);
            text += own.collider->sensor || other.collider->sensor
                        ? "\nOne is a sensor, so they pass through each other.\n"
                        : PairAccount(level, model, own, other, point).text();
        }
    }
    return text + remarksOn(level, model, a.body, b.body);
}

} // namespace ferretsim

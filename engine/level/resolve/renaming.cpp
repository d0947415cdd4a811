#include "level/resolve/renaming.hpp"

#include "expression/parser.hpp"
#include "level/keys/fields.hpp"
#include "level/resolve/rewriting.hpp"
#include "level/spec/body_names.hpp"

#include <algorithm>
#include <unordered_set>

namespace ferretsim {
namespace {

/// Visits each list of named things, with its key.
void forEachNamedList(auto& level, const auto& visit) {
    visit("bodies", level.bodies);
    visit("softBodies", level.softBodies);
    visit("zones", level.zones);
    visit("markers", level.markers);
    visit("joints", level.joints);
    visit("wind", level.wind);
    visit("fluids", level.fluids);
    if (level.sound) {
        visit("emitters", level.sound->emitters);
        visit("listeners", level.sound->listeners);
    }
}

class Renamer {
public:
    /// Gives a new name for one of the level's own, or for a pattern.
    using NewName = std::function<std::string(const std::string&)>;

    /// `outer` is the level whose parameters it may go on naming.
    Renamer(Level& level, NewName newName, const Level* outer)
        : level_(level), newName_(std::move(newName)), outer_(outer) {}

    void renameAll() {
        renameReferences();
        renameInTimeline();
        for (NamedExpression& control : level_.controls)
            renameInLevelPath(control.name);
        const Rewriting rewriting{
            [&](const Path& path) { return renamedColumn(path); },
            [&](const std::string& name, NameRole role) { return renamedName(name, role); }};
        forEachRule(level_, [&](std::string& text) { rewrite(text, rewriting); });
        forEachReport(level_, [&](std::string& text) { rewrite(text, rewriting); });
        renameDeclarations();
    }

private:
    /// A name that it lacks is left, to be found in the including level.
    bool owns(const std::string& name) {
        if (own_.empty()) {
            forEachNamedList(level_, [&](std::string_view /*key*/, const auto& list) {
                for (const auto& item : list)
                    own_.insert({item.name, stemOfCopy(item.name)});
            });
            for (const BodySpec& body : level_.bodies)
                if (body.copyOf)
                    own_.insert(*body.copyOf);
            own_.erase("");
        }
        return own_.contains(name) || own_.contains(stemOfCopy(name));
    }

    void follow(std::string& name) {
        if (!name.empty() && owns(name))
            name = newName_(name);
    }

    void follow(PathStep& step) {
        if (step.isPattern())
            step.text = newName_(step.text);
        else if (step.kind != PathStep::Kind::Number && owns(step.text))
            step = {PathStep::Kind::Quoted, newName_(step.text)};
    }

    void renameReferences() {
        for (JointSpec& joint : level_.joints) {
            follow(joint.entityId);
            follow(joint.connectedEntityId);
            if (joint.follows)
                follow(joint.follows->joint);
        }
        for (PassThroughSpec& group : level_.passThrough)
            std::ranges::for_each(group.bodies, [&](std::string& body) { follow(body); });
        for (MarkerSpec& marker : level_.markers)
            follow(marker.parent);
        for (FluidSpec& fluid : level_.fluids)
            follow(fluid.zone);
        for (WindSpec& wind : level_.wind) {
            follow(wind.zone);
            if (wind.bodies)
                std::ranges::for_each(*wind.bodies, [&](std::string& body) { follow(body); });
        }
        if (level_.sound)
            for (auto* points : {&level_.sound->emitters, &level_.sound->listeners})
                std::ranges::for_each(*points, [&](SoundPointSpec& point) { follow(point.parent); });
    }

    void renameInTimeline() {
        for (TimelineEntry& entry : level_.timeline) {
            if (entry.impulse)
                follow(entry.impulse->body);
            if (entry.setMotor)
                follow(entry.setMotor->joint);
            if (entry.set)
                std::ranges::for_each(*entry.set, [&](Json& member) { renameInSet(member); });
        }
    }

    void renameInSet(Json& member) {
        const std::string key = renameInLevelPath(member.key);
        if (equalIgnoringCase(key, "zone"))
            follow(member.text);
        if (equalIgnoringCase(key, "bodies"))
            std::ranges::for_each(member.items, [&](Json& body) { follow(body.text); });
    }

    /// Returns its last step.
    std::string renameInLevelPath(std::string& text) {
        std::optional<Path> path = pathIn(text);
        if (!path || path->size() < 2 || equalIgnoringCase(path->front().text, "gravity") ||
            equalIgnoringCase(path->front().text, "friction"))
            return "";
        const std::string& list = path->front().text;
        if ((equalIgnoringCase(list, "wind") && level_.wind.size() == 1 &&
             windListType().leadsToKey(level_.wind, (*path)[1])) ||
            (equalIgnoringCase(list, "fluids") && level_.fluids.size() == 1 &&
             fluidListType().leadsToKey(level_.fluids, (*path)[1])))
            path->insert(path->begin() + 1, {PathStep::Kind::Number, "0", 0});
        nameByPosition(path->front().text, (*path)[1]);
        follow((*path)[1]);
        text = pathText(*path);
        return path->back().text;
    }

    /// Positions will count other entries once the levels are joined.
    void nameByPosition(std::string_view listKey, PathStep& step) const {
        if (step.kind != PathStep::Kind::Number)
            return;
        if (equalIgnoringCase(listKey, "bodies")) {
            if (const std::vector<BodyRange> found = BodyNames(level_).find(step); !found.empty()) {
                const BodySpec& body = level_.bodies[found.front().entry];
                step = {PathStep::Kind::Quoted, body.copyOf.valueOr(body.name)};
            }
            return;
        }
        forEachNamedList(level_, [&](std::string_view key, const auto& list) {
            if (equalIgnoringCase(key, listKey) && step.number < list.size())
                step = {PathStep::Kind::Quoted, list[step.number].name};
        });
    }

    std::optional<std::string> renamedColumn(Path path) {
        const std::string table = lowercase(path.front().text);
        const std::size_t last =
            table == "particles" ? 1 : std::min(namesInPathTo(table).value_or(0), path.size() - 1);
        for (std::size_t step = table == "events" ? 2 : 1; step <= last; ++step) {
            nameByPosition(table == "joints" ? "joints" : "bodies", path[step]);
            // The other party to a contact or an event may be anything in the including level.
            if (path[step].text != "*" || step < last || last == (table == "events" ? 2U : 1U))
                follow(path[step]);
        }
        return pathText(path);
    }

    std::optional<std::string> renamedName(const std::string& name, NameRole role) {
        const bool isOwn = role == NameRole::Entity ? owns(name)
                           : role == NameRole::Function
                               ? std::ranges::count(level_.curves, name, &CurveSpec::name) > 0
                               : std::ranges::count(level_.measures, name, &NamedExpression::name) > 0;
        if (isOwn)
            return nameText(newName_(name));
        const Parameter* parameter = role == NameRole::Value ? parameterNamed(level_, name) : nullptr;
        const Parameter* outer = outer_ != nullptr ? parameterNamed(*outer_, name) : nullptr;
        if (parameter == nullptr || (outer != nullptr && outer->place == parameter->place))
            return std::nullopt;
        return operandText(parameter->value);
    }

    void renameDeclarations() {
        own_.clear();
        for (FluidSpec& fluid : level_.fluids)
            fluid.type = typeOf(fluid); // which its name may have decided
        const auto rename = [&](std::string_view /*key*/, auto& list) {
            for (auto& item : list)
                item.name = newName_(item.name);
        };
        forEachNamedList(level_, rename);
        rename("", level_.curves);
        rename("", level_.measures);
        for (BodySpec& body : level_.bodies)
            if (body.copyOf)
                *body.copyOf = newName_(*body.copyOf);
    }

    Level& level_;
    NewName newName_;
    const Level* outer_;
    std::unordered_set<std::string_view> own_;
};

} // namespace

std::string defaultName(std::string_view list, std::size_t position) {
    const std::string stem = list.ends_with("ies")
                                 ? std::string(list.substr(0, list.size() - 3)) + 'y'
                                 : std::string(list.substr(0, list.find_last_not_of('s') + 1));
    return stem + std::to_string(position);
}

void giveDefaultNames(Level& level) {
    nameUnnamedFluids(level.fluids);
    forEachNamedList(level, [](std::string_view key, auto& list) {
        for (std::size_t i = 0; i < list.size(); ++i)
            if (list[i].name.empty())
                list[i].name = defaultName(key, i);
    });
}

void renamePrefab(Level& prefab, const std::string& prefix) {
    Renamer(
        prefab, [&](const std::string& name) { return prefix + name; }, nullptr)
        .renameAll();
}

void renameBase(Level& base, const Level& includer) {
    std::unordered_set<std::string> taken;
    forEachNamedList(includer, [&](std::string_view /*key*/, const auto& list) {
        for (const auto& item : list)
            taken.insert({item.name, std::string(stemOfCopy(item.name))});
    });
    std::vector<std::pair<std::string_view, std::string>> clashes;
    forEachNamedList(base, [&](std::string_view key, const auto& list) {
        for (const auto& item : list)
            if (const std::string stem(stemOfCopy(item.name));
                item.source.find("name") == nullptr && taken.contains(stem.empty() ? item.name : stem))
                clashes.emplace_back(key, stem.empty() ? item.name : stem);
    });
    forEachNamedList(base, [&](std::string_view /*key*/, const auto& list) {
        for (const auto& item : list)
            taken.insert({item.name, std::string(stemOfCopy(item.name))});
    });
    std::unordered_map<std::string, std::string> newNames;
    std::size_t number = 0;
    for (const auto& [key, name] : clashes) {
        while (!newNames.contains(name) && !taken.insert(defaultName(key, number)).second)
            ++number;
        newNames.emplace(name, defaultName(key, number));
    }
    const auto newName = [&](const std::string& name) {
        const std::string stem(stemOfCopy(name));
        const auto found = newNames.find(stem.empty() ? name : stem);
        return found != newNames.end() ? found->second + name.substr(found->first.size()) : name;
    };
    Renamer(base, newName, &includer).renameAll();
}

} // namespace ferretsim

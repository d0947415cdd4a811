#include "level/check/controlled_numbers.hpp"

#include "support/text.hpp"
#include "tables/path.hpp"

namespace ferretsim {
namespace {

std::string alreadyControlled(const NamedExpression& control) {
    return "this is already decided by the control " + inQuotes(control.name) + onLine(control.place);
}

} // namespace

void ControlledNumbers::claim(const Level& level, std::span<const Setter> controls,
                              Diagnostics& diagnostics) {
    for (Index control = 0; control < countOf(controls); ++control) {
        for (const Change& change : controls[control].changes) {
            const auto& action = std::get<SetKey>(change.action);
            for (const Index target : change.targets)
                controls_.emplace(Number{action.owner, target, action.key, action.part()}, control);
        }
    }
    for (Index control = 0; control < countOf(controls); ++control) {
        for (const Change& change : controls[control].changes) {
            if (const Index rival = rivalOf(change, control); rival != noIndex) {
                const NamedExpression& spec = level.controls[control];
                diagnostics.add(diagnosticAt(level, Severity::Error, spec.place,
                                             pathTo("controls", spec.name),
                                             alreadyControlled(level.controls[rival])));
                break;
            }
        }
    }
}

std::string ControlledNumbers::explainClash(const Level& level, std::span<const Change> changes) const {
    for (const Change& change : changes)
        if (const Index rival = rivalOf(change, noIndex); rival != noIndex)
            return alreadyControlled(level.controls[rival]) +
                   "; a number cannot be both controlled and set by the timeline, so put the change in the "
                   "control, as in if(time < 2, a, b)";
    return "";
}

Index ControlledNumbers::rivalOf(const Change& change, Index own) const {
    if (controls_.empty())
        return noIndex;
    const auto& action = std::get<SetKey>(change.action);
    for (const Index target : change.targets)
        for (int part = 0; part < 4; ++part)
            if (const Index rival = action.given[part] ? rivalAt(action, target, part, own) : noIndex;
                rival != noIndex)
                return rival;
    return noIndex;
}

// A controlled pose decides the velocity too.
Index ControlledNumbers::rivalAt(const SetKey& action, Index target, int part, Index own) const {
    using Key = SetKey::Key;
    const auto among = [&](Key key, int first, int last) {
        const auto found = controls_.lower_bound({action.owner, target, key, first});
        const bool isThere =
            found != controls_.end() && found->first <= Number{action.owner, target, key, last};
        return isThere && found->second != own ? found->second : noIndex;
    };
    if (const Index rival = among(action.key, part, part); rival != noIndex || !action.isOfBodyVelocity())
        return rival;
    return action.key == Key::Velocity ? among(Key::Position, part, part) : among(Key::Rotation, 0, 3);
}

} // namespace ferretsim

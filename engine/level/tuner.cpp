#include "level/tuner.hpp"

#include "expression/parser.hpp"
#include "level/load.hpp"

#include <algorithm>

namespace ferretsim {

Tuner::Tuner(Level& level, std::vector<Assignment> varied)
    : recipe_(level.recipe), varied_(std::move(varied)) {
    for (const Assignment& each : varied_)
        slots_.emplace_back(level, each.path, each.flag);
    try {
        resolvesAnew_ = recipe_ && !findDependents(level);
    } catch (const InputError&) {
        resolvesAnew_ = true; // a --set has replaced what a path went through
    }
}

bool Tuner::findDependents(Level& level) {
    std::set<std::string, std::less<>> changed;
    for (const Assignment& each : varied_) {
        const Path path = parsePath(each.path);
        if (path.size() != 2)
            return false; // the seed
        changed.insert(path.back().text);
    }
    const auto isChanged = [&](const std::string& name) { return changed.contains(name); };
    for (const ParameterUse& use : recipe_->uses.numbers) {
        const bool isParameter = precedesResolving(use.path);
        if (std::ranges::none_of(use.formula->names(), isChanged) ||
            (isParameter && !changed.insert(use.path.back().text).second))
            continue;
        Dependent dependent{&use, {}, Slot(level, use.path, pathText(use.path), use.place)};
        for (const std::string& name : use.formula->names())
            dependent.inputs.push_back(
                static_cast<Index>(parameterNamed(level, name) - level.parameters.data()));
        dependents_.push_back(std::move(dependent));
        if (!isParameter)
            keysChanged_.push_back(lowercase(use.path.front().text));
    }
    // A --set has to come after the parameters, and may use them.
    const auto interferes = [&](const Assignment& set) {
        const Path path = parsePath(set.path);
        return !precedesResolving(path) &&
               (std::ranges::count(keysChanged_, lowercase(path.front().text)) > 0 ||
                std::ranges::any_of(changed, [&](const std::string& name) {
                    return set.value.find(name) != std::string::npos;
                }));
    };
    return std::ranges::none_of(recipe_->uses.structural, isChanged) &&
           std::ranges::none_of(recipe_->assignments, interferes);
}

void Tuner::set(Level& level, std::span<const double> values, const std::vector<NamedFile>& files,
                Diagnostics& diagnostics) {
    if (resolvesAnew_) {
        for (std::size_t i = 0; i < varied_.size(); ++i)
            varied_[i].value = numberText(values[i]);
        level.recipe = recipe_;
        level = resolvedAnew(level, varied_, diagnostics, files);
        return;
    }
    for (std::size_t i = 0; i < slots_.size(); ++i)
        slots_[i].set(level, values[i], diagnostics);
    for (const Dependent& dependent : dependents_) {
        inputs_.clear();
        for (const Index parameter : dependent.inputs)
            inputs_.push_back(level.parameters[parameter].value);
        try {
            dependent.slot.set(level, (*dependent.use->formula)(inputs_, dependent.use->drawKey),
                               diagnostics);
        } catch (const InputError& error) {
            diagnostics.add(diagnosticAt(level, Severity::Error, dependent.use->place,
                                         pathText(dependent.use->path), error.first().message));
        }
    }
}

} // namespace ferretsim

#pragma once

#include "level/resolve/recipe.hpp"

namespace ferretsim {

/// Gives some parameters of a loaded level one set of values after another, as a sweep or a fit does. Where
/// they decide only numbers, it sets those again. Otherwise the level is resolved anew.
class Tuner {
public:
    /// Each assignment's path precedesResolving, and its value does not count. Throws InputError.
    Tuner(Level& level, std::vector<Assignment> varied);

    /// If so, the level may come to have other entities, and slots into it do not last.
    [[nodiscard]] bool resolvesAnew() const { return resolvesAnew_; }

    /// The level's keys that it changes, if it does not resolve anew.
    [[nodiscard]] const std::vector<std::string>& keysChanged() const { return keysChanged_; }

    /// In the level that it was made with, or a copy. The level must then be checked. Throws InputError, or
    /// adds errors.
    void set(Level& level, std::span<const double> values, const std::vector<NamedFile>& files,
             Diagnostics& diagnostics);

private:
    /// A number to work out again.
    struct Dependent {
        const ParameterUse* use;
        std::vector<Index> inputs; ///< in Level::parameters
        Slot slot;
    };

    /// False if that will not do.
    bool findDependents(Level& level);

    std::shared_ptr<const Recipe> recipe_;
    std::vector<Assignment> varied_;
    std::vector<Slot> slots_; ///< of those
    std::vector<Dependent> dependents_;
    std::vector<std::string> keysChanged_;
    std::vector<double> inputs_;
    bool resolvesAnew_ = false;
};

} // namespace ferretsim

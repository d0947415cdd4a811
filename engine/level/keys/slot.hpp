// Changing a level through a path. A path is resolved once and can then be set any number of times,
// without parsing, in that level or in any copy made of it afterwards.
#pragma once

#include "level/spec/level.hpp"
#include "level/text/json.hpp"
#include "tables/path.hpp"

namespace ferretsim {

class ValueType;

/// The values that one path stands for: more than one if it has a wildcard.
class Slot {
public:
    /// `flag` is what messages will blame. The level gains what the path needs and it only implied, such
    /// as its own entry for a Roblox material. A path to one copy of a repeat splits that into single
    /// bodies, and so outdates earlier slots into `bodies`. Throws InputError.
    Slot(Level& level, std::string path, std::string flag);

    /// The same for a path that the level itself gives, at `place`. Messages show it as `shownPath`.
    Slot(Level& level, const Path& steps, std::string shownPath, Place place);

    /// Reads text from a command line as this slot's type: .5, Ice, [1,0,0] or any JSON. Throws InputError.
    [[nodiscard]] Json parse(std::string_view text) const;

    /// Null restores the default. Each value is checked by itself; checkLevel then checks them together.
    void set(Level& level, const Json& value, Diagnostics& diagnostics) const;
    void set(Level& level, double value, Diagnostics& diagnostics) const;

private:
    using Route = std::vector<Index>; ///< which part to take, from the level down

    void resolve(Level& level, const Path& steps);

    std::string path_;
    std::string flag_;
    Place place_;
    std::vector<Route> routes_;
    const ValueType* type_ = nullptr;
};

} // namespace ferretsim

// Changing a level through a path. A path is resolved once and can then be set any number of times,
// without parsing, in that level or in any copy made of it afterwards.
#pragma once

#include "level/types/value_type.hpp"

namespace ferretsim {

/// A change to a level from outside its file.
struct Assignment {
    std::string path;
    std::string value;
    std::string flag; ///< what messages blame, such as "--set time.rate=0" or "--rate 0"
};

/// Reads text from a command line as a value of this type: .5, Ice, [1,0,0] or any JSON. Throws InputError.
Json parseValue(std::string_view text, const ValueType& type, const std::string& flag, Place place);

/// The values that one path stands for: more than one if it has a wildcard.
class Slot {
public:
    /// `flag` is what messages will blame. The level gains what the path needs and it only implied, such
    /// as its own entry for a Roblox material. A path to one copy of a repeat splits that into single
    /// bodies, and so outdates earlier slots into `bodies`. Throws InputError.
    Slot(Level& level, std::string path, std::string flag);

    /// The same for a path that the level itself gives, at `place`. Messages show it as `shownPath`.
    Slot(Level& level, const Path& steps, std::string shownPath, Place place);

    /// With parseValue, as this slot's type.
    [[nodiscard]] Json parse(std::string_view text) const;

    /// Null restores the default. Each value is checked by itself; checkLevel then checks them together.
    void set(Level& level, const Json& value, Diagnostics& diagnostics) const;
    void set(Level& level, double value, Diagnostics& diagnostics) const;

    /// For a value in a file, whose expressions do not use this level's parameters alone.
    void set(Level& level, const Json& value, Reading& reading) const;

private:
    using Route = std::vector<Index>; ///< which part to take, from the level down

    void resolve(Level& level, const Path& steps);

    /// False after an error, which the other routes would only repeat.
    bool setOne(Level& level, const Route& route, const Json& value, Reading& reading) const;

    std::string path_;
    std::string flag_;
    Place place_;
    std::vector<Route> routes_;
    const ValueType* type_ = nullptr;
};

} // namespace ferretsim

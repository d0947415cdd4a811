#pragma once

#include "level/check/check.hpp"
#include "level/spec/actions.hpp"
#include "level/spec/body_names.hpp"
#include "level/spec/wind_scope.hpp"
#include "level/types/record_type.hpp"

namespace ferretsim {

/// The key that a path names at this depth, as its table spells it. Throws PathMismatch unless that is one
/// of `changeable`.
std::string_view changeableKey(const RecordType& record, const Path& path, std::size_t depth,
                               std::initializer_list<std::string_view> changeable, Level& level);

/// Turns the paths of a timeline's `set` entries into changes. Each goes through a Slot, as --set does, into
/// a small copy of the level that holds only what can change. So they must come in the order of their times,
/// and a change can carry the whole of a friction scope or wind of which its path names one key.
class TimelineSetter {
public:
    TimelineSetter(const Level& level, const BodyNames& bodies, std::vector<Change>& changes,
                   Diagnostics& diagnostics);

    /// The member's key is the path. Messages show it as `shownPath`.
    void set(double time, const Json& member, std::string shownPath);

    void setMotor(double time, const MotorSpec& motor, const ObjectCheck& check);

private:
    /// The values of a body that a path can change in part, as they were last written.
    struct Written {
        Boxed<FrictionScope> friction;
        RotationSpec rotation;
    };

    // These throw PathMismatch or InputError.
    void setPath(const Path& path);
    void setZones(const Path& path);
    void setSoftBodies(const Path& path);
    void setWinds(const Path& path);
    void setFluids(const Path& path);
    void setJoints(Path path);
    void addJointChange(Index joint);
    [[nodiscard]] std::vector<Index> jointsAt(const PathStep& step) const;
    void setBodies(Path path);
    void setBodyVectors(const Path& path, SetBodyVector::Key key, const std::vector<BodyRange>& ranges);
    void setWritten(const Path& path, bool isFriction, const std::vector<BodyRange>& ranges);
    void assign(const Path& path);

    /// Adds to the last change if that is this path's and does the same.
    template <class Action>
    void addForBodies(const Action& action, Index first, Index count);

    const Level& level_;
    const BodyNames& bodies_;
    std::vector<Change>& changes_;
    Diagnostics& diagnostics_;
    double reach_; ///< see largestReach
    WindScopeCheck windScopes_;
    Level present_; ///< its one body stands for whichever is being set
    std::unordered_map<Index, Written> written_;
    std::unordered_map<std::string_view, Index> jointsByName_;

    // The path in hand.
    double time_ = 0;
    const Json* value_ = nullptr;
    std::string shownPath_;
    std::size_t firstChange_ = 0;
};

} // namespace ferretsim

#pragma once

#include "level/check/check.hpp"
#include "level/spec/actions.hpp"
#include "level/spec/body_names.hpp"
#include "level/spec/wind_scope.hpp"
#include "level/types/record_type.hpp"

namespace ferretsim {

/// Turns paths into changes. Each goes through a Slot, as --set does, into a small copy of the level that
/// holds only what can change, and so is checked against the paths before it. Its changes carry only the
/// numbers that it names, so they are right whenever they are made.
class TimelineSetter {
public:
    TimelineSetter(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics);

    /// The member's key is the path. Messages show it as `shownPath`.
    [[nodiscard]] std::vector<Change> set(const Json& member, std::string shownPath);

    [[nodiscard]] std::vector<Change> setMotor(const MotorSpec& motor, const ObjectCheck& check);

    /// For a path to one number, whose values come later.
    [[nodiscard]] Setter bind(const std::string& path, Place place, std::string shownPath);

    /// Forgets the paths so far.
    void rewind();

private:
    using Key = SetKey::Key;
    using Owner = SetKey::Owner;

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
    void addJointKey(const Path& path, std::string_view key, Index index);
    void checkJoint(Index joint);
    [[nodiscard]] std::vector<Index> jointsAt(const PathStep& step) const;
    void setBodies(Path path);
    void setBodyVectors(const Path& path, Key key, const std::vector<BodyRange>& ranges);
    void setWritten(const Path& path, bool isFriction, const std::vector<BodyRange>& ranges);
    void assign(const Path& path);

    /// The key that a path names at this depth, as its table spells it. It must be one of `changeable`.
    std::string_view changeableKey(const RecordType& record, const Path& path, std::size_t depth,
                                   std::initializer_list<std::string_view> changeable);

    // These are for a value whose own parts, if the path names any, are at that depth.
    void addScope(const Path& path, std::size_t depth, Owner owner, const FrictionScope& scope, Index target);
    [[nodiscard]] SetKey vectorAt(const Path& path, std::size_t depth, Owner owner, Key key,
                                  const Vec3& value);
    [[nodiscard]] SetKey rotationAt(const Path& path, const RotationSpec& rotation);

    /// Adds to this path's latest change if that does the same.
    void add(const SetKey& action, Index first, Index count = 1);

    const Level& level_;
    const BodyNames& bodies_;
    Diagnostics& diagnostics_;
    double reach_; ///< see largestReach
    WindScopeCheck windScopes_;
    Level present_; ///< its one body stands for whichever is being set
    std::unordered_map<Index, Written> written_;
    std::vector<Index> changedJoints_;
    std::unordered_map<std::string_view, Index> jointsByName_;

    // The path in hand.
    const Json* value_ = nullptr;
    std::string shownPath_;
    std::vector<Change> changes_;
    std::optional<Setter::Range> range_; ///< only while it is being bound
};

} // namespace ferretsim

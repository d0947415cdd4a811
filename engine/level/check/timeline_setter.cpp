#include "level/check/timeline_setter.hpp"

#include "level/keys/fields.hpp"
#include "level/keys/slot.hpp"
#include "level/spec/wind.hpp"
#include "level/types/basic_types.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace ferretsim {
namespace {

/// In the order of SetKey::Key, from Position on.
constexpr std::array<std::string_view, 6> bodyVectorKeys{"position", "velocity", "angularVelocity",
                                                         "force",    "torque",   "surfaceVelocity"};

/// The value was refused, and that has been reported.
struct ValueRefused : std::exception {};

/// Whether the path goes to this key at that depth, or ends above it and so sets it too.
bool reachesKey(const Path& path, std::size_t depth, std::string_view key) {
    return path.size() <= depth || equalIgnoringCase(path[depth].text, key);
}

SetKey windNumber(std::string_view key, const WindSpec& wind) {
    using Key = SetKey::Key;
    const WindSettings settings = settingsOf(wind);
    const auto numbers = std::to_array<std::tuple<std::string_view, Key, double>>(
        {{"drag", Key::Drag, wind.drag},
         {"lift", Key::Lift, wind.lift},
         {"maxSpeed", Key::MaxSpeed, wind.maxSpeed.value_or(SetKey::unset)},
         {"wake", Key::Wake, wind.wake ? 1.0 : 0.0},
         {"from", Key::From, settings.from},
         {"until", Key::Until, settings.until},
         {"bodies", Key::WindBodies, 0.0}, // these three are numbered when they are compiled
         {"shapes", Key::WindShapes, 0.0},
         {"zone", Key::WindZone, 0.0}});
    const auto& found = *std::ranges::find(numbers, key, [](const auto& row) { return std::get<0>(row); });
    return {SetKey::Owner::Wind, std::get<1>(found), {std::get<2>(found)}};
}

/// What a slot's key allows, found by trying. The slot is left with a value that it allows.
Setter::Range rangeOf(const Slot& slot, Level& level) {
    const auto allows = [&](double number) {
        Diagnostics refusals;
        slot.set(level, number, refusals);
        return refusals.errorCount() == 0;
    };
    const Setter::Range range = allows(-1)  ? Setter::Range::Any
                                : allows(0) ? Setter::Range::NotNegative
                                            : Setter::Range::Positive;
    if (!allows(1))
        throw PathMismatch("this is not one number; name a number in it, as in force.x, limits[0] or "
                           "rotation.degrees, or set it from the timeline");
    return range;
}

template <class Named>
std::vector<Index> itemsAt(const std::vector<Named>& list, const Path& path) {
    if (path.size() < 2)
        throw PathMismatch("the timeline cannot set this as a whole; name one of its keys");
    if (path[1].kind == PathStep::Kind::Number)
        return {positionIn(list.size(), path[1])};
    return selectByName(list, path[1]);
}

} // namespace

TimelineSetter::TimelineSetter(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics)
    : level_(level), bodies_(bodies), diagnostics_(diagnostics),
      reach_(level.wind.empty() && level.fluids.empty() ? 1 : largestReach(level)),
      windScopes_(level, bodies, diagnostics) {
    present_.file = level.file;
    present_.overrides = level.overrides;
    present_.inclusions = level.inclusions;
    present_.parameters = level.parameters;
    present_.bodies.resize(1);
    present_.joints = level.joints;
    for (Index joint = 0; joint < countOf(level.joints); ++joint)
        jointsByName_.emplace(level.joints[joint].name, joint);
    rewind();
}

void TimelineSetter::rewind() {
    present_.gravity = level_.gravity;
    present_.friction = level_.friction;
    present_.zones = level_.zones;
    present_.wind = level_.wind;
    present_.fluids = level_.fluids;
    present_.softBodies = level_.softBodies;
    for (const Index joint : changedJoints_)
        present_.joints[joint] = level_.joints[joint];
    changedJoints_.clear();
    written_.clear();
}

std::vector<Change> TimelineSetter::set(const Json& member, std::string shownPath) {
    value_ = &member;
    shownPath_ = std::move(shownPath);
    changes_.clear();
    const auto refuse = [&](std::string message) {
        diagnostics_.add(diagnosticAt(level_, Severity::Error, member.place, shownPath_, std::move(message)));
    };
    try {
        setPath(parsePath(member.key));
        return std::exchange(changes_, {});
    } catch (const PathMismatch& mismatch) {
        refuse(mismatch.what());
    } catch (const InputError& error) {
        refuse(error.first().message);
    } catch (const ValueRefused&) {
        return {};
    }
    return {};
}

Setter TimelineSetter::bind(const std::string& path, Place place, std::string shownPath) {
    Json member;
    member.key = path;
    member.place = place;
    range_ = Setter::Range::Any;
    std::vector<Change> changes = set(member, std::move(shownPath));
    // A velocity along a locked axis has come out as 0, and must stay so.
    std::erase_if(changes, [](const Change& change) {
        const auto& action = std::get<SetKey>(change.action);
        return action.isOfBodyVelocity() && action.value[action.part()] == 0;
    });
    return {path, std::exchange(range_, std::nullopt).value_or(Setter::Range::Any), std::move(changes)};
}

std::string_view TimelineSetter::changeableKey(const RecordType& record, const Path& path, std::size_t depth,
                                               std::initializer_list<std::string_view> changeable) {
    const auto refusal = [&](const std::string& what) {
        return PathMismatch((range_ ? "a control cannot set " : "the timeline cannot set ") + what + "; of " +
                            std::string(record.title()) +
                            (range_ ? ", it can set the numbers in " : ", it can set ") +
                            alternatives({changeable.begin(), changeable.size()}));
    };
    if (depth >= path.size())
        throw refusal("this as a whole");
    const std::string_view key = record.fields()[record.select(nullptr, path[depth], present_).front()].key;
    if (std::ranges::find(changeable, key) == changeable.end())
        throw refusal(inQuotes(key));
    return key;
}

void TimelineSetter::setPath(const Path& path) {
    const std::string_view key =
        changeableKey(levelType(), path, 0,
                      {"gravity", "friction", "zones", "wind", "fluids", "bodies", "softBodies", "joints"});
    if (key == "bodies") {
        setBodies(path);
    } else if (key == "softBodies") {
        setSoftBodies(path);
    } else if (key == "joints") {
        setJoints(path);
    } else if (key == "zones") {
        setZones(path);
    } else if (key == "wind") {
        setWinds(path);
    } else if (key == "fluids") {
        setFluids(path);
    } else if (key == "gravity") {
        assign(path);
        add(vectorAt(path, 1, Owner::Level, Key::Gravity, present_.gravity), 0);
    } else {
        assign(path);
        addScope(path, 1, Owner::Level, present_.friction, 0);
    }
}

void TimelineSetter::setZones(const Path& path) {
    const std::vector<Index> zones = itemsAt(present_.zones, path);
    changeableKey(zoneType(), path, 2, {"friction"});
    assign(path);
    for (const Index zone : zones)
        addScope(path, 3, Owner::Zone, present_.zones[zone].friction, zone);
}

void TimelineSetter::setSoftBodies(const Path& path) {
    const std::vector<Index> chosen = itemsAt(present_.softBodies, path);
    changeableKey(softBodyType(), path, 2, {"friction"});
    assign(path);
    for (const Index soft : chosen)
        addScope(path, 3, Owner::Body, present_.softBodies[soft].friction, bodies_.rankOfSoft(soft));
}

void TimelineSetter::setWinds(const Path& path) {
    if (present_.wind.empty())
        throw PathMismatch(
            R"(the level has no wind to change; add one, with "from" if it should start later)");
    const bool isLone = path.size() > 1 && windListType().leadsToKey(present_.wind, path[1]);
    const std::vector<Index> winds = isLone ? std::vector<Index>{0} : itemsAt(present_.wind, path);
    const std::string_view key = changeableKey(
        *windListType().record(), path, isLone ? 1 : 2,
        {"velocity", "drag", "lift", "maxSpeed", "wake", "bodies", "shapes", "zone", "from", "until"});
    assign(path);
    for (const Index index : winds) {
        const WindSpec& wind = present_.wind[index];
        if (const std::string cause = explainOverflow(settingsOf(wind), reach_); !cause.empty())
            throw PathMismatch(cause);
        Change change{0,
                      key == "velocity"
                          ? vectorAt(path, isLone ? 2 : 3, Owner::Wind, Key::Velocity, wind.velocity)
                          : windNumber(key, wind),
                      {index}};
        if (std::ranges::count(WindScopeCheck::keys, key) > 0) {
            windScopes_.check(wind, key, [](const std::string& cause) { throw PathMismatch(cause); });
            change.rescoped = std::make_shared<const WindSpec>(wind);
        }
        changes_.push_back(std::move(change));
    }
}

void TimelineSetter::setFluids(const Path& path) {
    if (present_.fluids.empty())
        throw PathMismatch(R"(the level has no fluid to change; add one, as in "fluids": "air")");
    const bool isLone = path.size() > 1 && fluidListType().leadsToKey(present_.fluids, path[1]);
    const std::vector<Index> fluids = isLone ? std::vector<Index>{0} : itemsAt(present_.fluids, path);
    changeableKey(*fluidListType().record(), path, isLone ? 1 : 2, {"velocity"});
    assign(path);
    for (const Index index : fluids) {
        if (const std::string cause = explainOverflow(present_.fluids[index], reach_); !cause.empty())
            throw PathMismatch(cause);
        add(vectorAt(path, isLone ? 2 : 3, Owner::Fluid, Key::Velocity, present_.fluids[index].velocity),
            index);
    }
}

void TimelineSetter::setBodies(Path path) {
    const std::vector<BodyRange> ranges = path.size() > 1 ? bodies_.find(path[1]) : std::vector<BodyRange>{};
    if (path.size() > 1 && ranges.empty()) {
        const bool isName = path[1].kind != PathStep::Kind::Number && !path[1].isPattern();
        throw PathMismatch(isName && diagnostics_.keepsErrors() ? bodies_.explainMissing(path[1].text)
                                                                : "no body fits " + inQuotes(path[1].text));
    }
    const std::string_view key = changeableKey(bodyType(), path, 2,
                                               {"position", "rotation", "velocity", "angularVelocity",
                                                "force", "torque", "surfaceVelocity", "friction", "enabled"});
    path[1] = {PathStep::Kind::Number, "0", 0};
    if (const auto* vector = std::ranges::find(bodyVectorKeys, key); vector != bodyVectorKeys.end()) {
        setBodyVectors(path,
                       static_cast<Key>(static_cast<int>(Key::Position) + (vector - bodyVectorKeys.begin())),
                       ranges);
    } else if (key == "enabled") {
        assign(path);
        for (const BodyRange& range : ranges)
            add({Owner::Body, Key::Enabled, {present_.bodies[0].enabled ? 1.0 : 0.0}}, range.first,
                range.count);
    } else {
        setWritten(path, key == "friction", ranges);
    }
}

void TimelineSetter::setBodyVectors(const Path& path, Key key, const std::vector<BodyRange>& ranges) {
    BodySpec& scratch = present_.bodies[0] = {};
    assign(path);
    const std::array values{scratch.position, scratch.velocity, scratch.angularVelocity,
                            scratch.force,    scratch.torque,   scratch.surfaceVelocity.valueOr({})};
    const Vec3 value = values[static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::Position)];
    for (const BodyRange& range : ranges) {
        const BodySpec& body = level_.bodies[range.entry];
        AxisLocks locks{};
        if (key == Key::Velocity || key == Key::AngularVelocity) {
            if (typeOf(body) == BodyType::Static && value != Vec3{})
                throw PathMismatch(inQuotes(body.name) +
                                   R"( is static and cannot move; give it "type": "kinematic")");
            locks = key == Key::Velocity ? body.lockTranslation : body.lockRotation;
        }
        add(vectorAt(path, 3, Owner::Body, key, zeroWhereLocked(value, locks)), range.first, range.count);
    }
}

void TimelineSetter::setWritten(const Path& path, bool isFriction, const std::vector<BodyRange>& ranges) {
    BodySpec& scratch = present_.bodies[0];
    for (const BodyRange& range : ranges) {
        const BodySpec& entry = level_.bodies[range.entry];
        for (Index body = range.first; body < range.first + range.count; ++body) {
            Written& written =
                written_.try_emplace(body, Written{entry.friction, entry.rotation}).first->second;
            scratch.friction = written.friction;
            scratch.rotation = written.rotation;
            assign(path);
            if (isFriction)
                addScope(path, 3, Owner::Body, scratch.friction.valueOr({}), body);
            else
                add(rotationAt(path, scratch.rotation), body);
            written = {scratch.friction, scratch.rotation};
        }
    }
}

void TimelineSetter::assign(const Path& path) {
    const std::size_t errors = diagnostics_.errorCount();
    const Slot slot(present_, path, shownPath_, value_->place);
    if (range_)
        range_ = rangeOf(slot, present_);
    else
        slot.set(present_, *value_, diagnostics_);
    if (diagnostics_.errorCount() > errors)
        throw ValueRefused();
}

void TimelineSetter::addScope(const Path& path, std::size_t depth, Owner owner, const FrictionScope& scope,
                              Index target) {
    const Anisotropy anisotropy = scope.anisotropy.value_or(Anisotropy{});
    if (anisotropy.axis == Vec3{})
        throw PathMismatch("expected a direction for the anisotropy's axis, found [0, 0, 0]");
    const auto addNumber = [&](bool isNamed, Key key, std::optional<double> value) {
        if (isNamed)
            add({owner, key, {value.value_or(SetKey::unset)}}, target);
    };
    addNumber(reachesKey(path, depth, "scale"), Key::Scale, scope.scale);
    addNumber(reachesKey(path, depth, "rollingScale"), Key::RollingScale, scope.rollingScale);
    addNumber(reachesKey(path, depth, "pivot"), Key::Pivot, scope.pivot);
    if (!reachesKey(path, depth, "anisotropy"))
        return;
    if (reachesKey(path, depth + 1, "axis"))
        add(vectorAt(path, depth + 2, owner, Key::AnisotropyAxis, anisotropy.axis), target);
    addNumber(reachesKey(path, depth + 1, "across"), Key::AnisotropyAcross, anisotropy.across);
    addNumber(reachesKey(path, depth + 1, "frame"), Key::AnisotropyFrame,
              anisotropy.frame == AnisotropyFrame::World ? 0 : 1);
    addNumber(path.size() <= depth + 1, Key::HasAnisotropy, scope.anisotropy ? 1 : 0);
}

SetKey TimelineSetter::vectorAt(const Path& path, std::size_t depth, Owner owner, Key key,
                                const Vec3& value) {
    SetKey action{owner, key, {value.x, value.y, value.z}, {true, true, true, false}};
    if (path.size() > depth) {
        action.given = {};
        action.given.at(vectorType.select(nullptr, path[depth], present_).front()) = true;
    }
    return action;
}

// It has all four numbers, for a body whose rotation nothing has written before it.
SetKey TimelineSetter::rotationAt(const Path& path, const RotationSpec& rotation) {
    using Form = RotationSpec::Form;
    if (rotation.vector == Vec3{} && (rotation.form != Form::Quaternion || rotation.scalar == 0))
        throw PathMismatch(
            std::string("a rotation's axis or quaternion cannot be all zeros") +
            (range_ ? R"(; give the body "rotation": {"axis": [0, 1, 0], "degrees": 0})" : ""));
    const bool isScalar = path.size() > 3 &&
                          (rotation.form == Form::Quaternion ? reachesKey(path, 3, "w") || path[3].number == 3
                                                             : !reachesKey(path, 3, "axis"));
    const std::size_t depth = isScalar ? path.size() : rotation.form == Form::Quaternion ? 3 : 4;
    SetKey action = vectorAt(path, depth, Owner::Body, Key::Rotation, rotation.vector);
    if (isScalar)
        action.given = {};
    action.value[3] = rotation.scalar;
    action.given[3] = isScalar || path.size() == 3;
    action.unit = rotation.form == Form::Quaternion ? SetKey::Unit::None
                  : rotation.form == Form::Degrees  ? SetKey::Unit::Degrees
                                                    : SetKey::Unit::Radians;
    return action;
}

void TimelineSetter::add(const SetKey& action, Index first, Index count) {
    if (changes_.empty() || std::get<SetKey>(changes_.back().action) != action)
        changes_.push_back({0, action});
    for (Index i = 0; i < count; ++i)
        changes_.back().targets.push_back(first + i);
}

} // namespace ferretsim

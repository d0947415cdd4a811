#include "level/check/timeline_setter.hpp"

#include "level/keys/fields.hpp"
#include "level/keys/slot.hpp"
#include "level/spec/wind.hpp"
#include "level/types/basic_types.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// In the order of SetBodyVector::Key.
constexpr std::array<std::string_view, 6> bodyVectorKeys{"position", "velocity", "angularVelocity",
                                                         "force",    "torque",   "surfaceVelocity"};

/// The value was refused, and that has been reported.
struct ValueRefused : std::exception {};

FrictionScope usableScope(const FrictionScope& scope) {
    if (scope.anisotropy && scope.anisotropy->axis == Vec3{})
        throw PathMismatch("expected a direction for the anisotropy's axis, found [0, 0, 0]");
    return withUnitAxis(scope);
}

Quat usableRotation(const RotationSpec& rotation) {
    if (rotation.vector == Vec3{} &&
        (rotation.form != RotationSpec::Form::Quaternion || rotation.scalar == 0))
        throw PathMismatch("a rotation's axis or quaternion cannot be all zeros");
    return rotationOf(rotation);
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

std::string_view changeableKey(const RecordType& record, const Path& path, std::size_t depth,
                               std::initializer_list<std::string_view> changeable, Level& level) {
    const std::string allowed = "of " + std::string(record.title()) + ", it can set " +
                                alternatives({changeable.begin(), changeable.size()});
    if (depth >= path.size())
        throw PathMismatch("the timeline cannot set this as a whole; " + allowed);
    const std::string_view key = record.fields()[record.select(nullptr, path[depth], level).front()].key;
    if (std::ranges::find(changeable, key) == changeable.end())
        throw PathMismatch("the timeline cannot set " + inQuotes(key) + "; " + allowed);
    return key;
}

TimelineSetter::TimelineSetter(const Level& level, const BodyNames& bodies, std::vector<Change>& changes,
                               Diagnostics& diagnostics)
    : level_(level), bodies_(bodies), changes_(changes), diagnostics_(diagnostics),
      reach_(level.wind.empty() && level.fluids.empty() ? 1 : largestReach(level)),
      windScopes_(level, bodies, diagnostics) {
    present_.file = level.file;
    present_.overrides = level.overrides;
    present_.gravity = level.gravity;
    present_.friction = level.friction;
    present_.zones = level.zones;
    present_.wind = level.wind;
    present_.fluids = level.fluids;
    present_.bodies.resize(1);
    present_.softBodies = level.softBodies;
    present_.joints = level.joints;
    for (Index joint = 0; joint < countOf(level.joints); ++joint)
        jointsByName_.emplace(level.joints[joint].name, joint);
}

void TimelineSetter::set(double time, const Json& member, std::string shownPath) {
    time_ = time;
    value_ = &member;
    shownPath_ = std::move(shownPath);
    firstChange_ = changes_.size();
    const auto refuse = [&](std::string message) {
        diagnostics_.add(diagnosticAt(level_, Severity::Error, member.place, shownPath_, std::move(message)));
    };
    try {
        setPath(parsePath(member.key));
    } catch (const PathMismatch& mismatch) {
        refuse(mismatch.what());
    } catch (const InputError& error) {
        refuse(error.first().message);
    } catch (const ValueRefused&) {
        changes_.resize(firstChange_);
    }
}

void TimelineSetter::setPath(const Path& path) {
    const std::string_view key = changeableKey(
        levelType(), path, 0,
        {"gravity", "friction", "zones", "wind", "fluids", "bodies", "softBodies", "joints"}, present_);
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
        changes_.push_back({time_, SetGravity{present_.gravity}});
    } else {
        assign(path);
        changes_.push_back({time_, SetLevelFriction{usableScope(present_.friction)}});
    }
}

void TimelineSetter::setZones(const Path& path) {
    const std::vector<Index> zones = itemsAt(present_.zones, path);
    changeableKey(zoneType(), path, 2, {"friction"}, present_);
    assign(path);
    for (const Index zone : zones)
        changes_.push_back({time_, SetZoneFriction{zone, usableScope(present_.zones[zone].friction)}});
}

void TimelineSetter::setSoftBodies(const Path& path) {
    const std::vector<Index> chosen = itemsAt(present_.softBodies, path);
    changeableKey(softBodyType(), path, 2, {"friction"}, present_);
    assign(path);
    for (const Index soft : chosen)
        addForBodies(SetBodyFriction{usableScope(present_.softBodies[soft].friction)},
                     bodies_.rankOfSoft(soft), 1);
}

void TimelineSetter::setWinds(const Path& path) {
    if (present_.wind.empty())
        throw PathMismatch(
            R"(the level has no wind to change; add one, with "from" if it should start later)");
    const bool isLone = path.size() > 1 && windListType().leadsToKey(present_.wind, path[1]);
    const std::vector<Index> winds = isLone ? std::vector<Index>{0} : itemsAt(present_.wind, path);
    const std::string_view key = changeableKey(
        *windListType().record(), path, isLone ? 1 : 2,
        {"velocity", "drag", "lift", "maxSpeed", "wake", "bodies", "shapes", "zone", "from", "until"},
        present_);
    assign(path);
    for (const Index index : winds) {
        const WindSpec& wind = present_.wind[index];
        SetWind change{index, settingsOf(wind)};
        if (const std::string cause = explainOverflow(change.settings, reach_); !cause.empty())
            throw PathMismatch(cause);
        if (std::ranges::count(WindScopeCheck::keys, key) > 0) {
            windScopes_.check(wind, key, [](const std::string& cause) { throw PathMismatch(cause); });
            change.rescoped = std::make_shared<const WindSpec>(wind);
        }
        changes_.push_back({time_, std::move(change)});
    }
}

void TimelineSetter::setFluids(const Path& path) {
    if (present_.fluids.empty())
        throw PathMismatch(R"(the level has no fluid to change; add one, as in "fluids": "air")");
    const bool isLone = path.size() > 1 && fluidListType().leadsToKey(present_.fluids, path[1]);
    const std::vector<Index> fluids = isLone ? std::vector<Index>{0} : itemsAt(present_.fluids, path);
    changeableKey(*fluidListType().record(), path, isLone ? 1 : 2, {"velocity"}, present_);
    assign(path);
    for (const Index index : fluids) {
        if (const std::string cause = explainOverflow(present_.fluids[index], reach_); !cause.empty())
            throw PathMismatch(cause);
        changes_.push_back({time_, SetCurrent{index, present_.fluids[index].velocity}});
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
                                                "force", "torque", "surfaceVelocity", "friction", "enabled"},
                                               present_);
    path[1] = {PathStep::Kind::Number, "0", 0};
    if (const auto* vector = std::ranges::find(bodyVectorKeys, key); vector != bodyVectorKeys.end()) {
        setBodyVectors(path, static_cast<SetBodyVector::Key>(vector - bodyVectorKeys.begin()), ranges);
    } else if (key == "enabled") {
        assign(path);
        for (const BodyRange& range : ranges)
            addForBodies(SetEnabled{present_.bodies[0].enabled}, range.first, range.count);
    } else {
        setWritten(path, key == "friction", ranges);
    }
}

void TimelineSetter::setBodyVectors(const Path& path, SetBodyVector::Key key,
                                    const std::vector<BodyRange>& ranges) {
    using Key = SetBodyVector::Key;
    BodySpec& scratch = present_.bodies[0] = {};
    assign(path);
    const std::array values{scratch.position, scratch.velocity, scratch.angularVelocity,
                            scratch.force,    scratch.torque,   scratch.surfaceVelocity.valueOr({})};
    const Vec3 value = values[static_cast<std::size_t>(key)];
    SetBodyVector action{key, value};
    if (path.size() > 3) {
        action.given = {};
        action.given.at(vectorType.select(nullptr, path[3], present_).front()) = true;
    }
    for (const BodyRange& range : ranges) {
        const BodySpec& body = level_.bodies[range.entry];
        if (key == Key::Velocity || key == Key::AngularVelocity) {
            if (typeOf(body) == BodyType::Static && value != Vec3{})
                throw PathMismatch(inQuotes(body.name) +
                                   R"( is static and cannot move; give it "type": "kinematic")");
            action.value =
                zeroWhereLocked(value, key == Key::Velocity ? body.lockTranslation : body.lockRotation);
        }
        addForBodies(action, range.first, range.count);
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
                addForBodies(SetBodyFriction{usableScope(scratch.friction.valueOr({}))}, body, 1);
            else
                addForBodies(SetRotation{usableRotation(scratch.rotation)}, body, 1);
            written = {scratch.friction, scratch.rotation};
        }
    }
}

void TimelineSetter::assign(const Path& path) {
    const std::size_t errors = diagnostics_.errorCount();
    Slot(present_, path, shownPath_, value_->place).set(present_, *value_, diagnostics_);
    if (diagnostics_.errorCount() > errors)
        throw ValueRefused();
}

template <class Action>
void TimelineSetter::addForBodies(const Action& action, Index first, Index count) {
    if (changes_.size() == firstChange_ || std::get<Action>(changes_.back().action) != action)
        changes_.push_back({time_, action});
    for (Index i = 0; i < count; ++i)
        changes_.back().bodies.push_back(first + i);
}

} // namespace ferretsim

#include "level/types/record_type.hpp"

#include "level/types/basic_types.hpp"

namespace ferretsim {
namespace {

/// What other engines call our keys. They are suggested, not accepted.
constexpr auto foreignKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"staticFriction", "friction"}, {"dynamicFriction", "kineticFriction"},
    {"bounciness", "restitution"},  {"linearVelocity", "velocity"},
    {"orientation", "rotation"},    {"quaternion", "rotation"},
    {"halfExtents", "size"},        {"shape", "type"},
    {"type", "jointType"},          {"body", "entityId"},
    {"bodyA", "entityId"},          {"bodyB", "connectedEntityId"},
    {"anchor", "anchorSelf"},       {"maxTorque", "maxForce"},
    {"height", "length"},           {"faces", "triangles"},
    {"indices", "triangles"},       {"angle", "degrees"},
    {"duration", "seconds"},
});

void noteKey(Source& source, const char* key, Place place) {
    const auto known = std::ranges::find(source.keys, key, &Source::Key::name);
    if (known != source.keys.end())
        known->place = place;
    else
        source.keys.push_back({key, place});
}

std::string explainVanished(const Field& field) {
    return inQuotes(field.key) +
           " has done its work before anything is set; write it in the file, with a parameter to set";
}

void checkRemark(const Remark& remark, const Json& value, Reading& reading) {
    bool flag = false;
    std::string text;
    if (remark.isFlag)
        flagType.read(value, &flag, reading);
    else
        proseType.read(value, &text, reading);
}

} // namespace

std::string RecordType::expected() const {
    return std::string(options_.title) + " {...}";
}

std::string RecordType::schema() const {
    return R"({"$ref": "#/$defs/)" + std::string(options_.name) + "\"}";
}

std::vector<Remark> RecordType::remarks() const {
    std::vector<Remark> all(options_.remarks.begin(), options_.remarks.end());
    if (find("description") == noIndex)
        all.push_back({"description", "A note for people."});
    return all;
}

Index RecordType::find(std::string_view key) const {
    // A letter's cases differ in one bit. This spares finding the length of most keys.
    const auto mayStart = [&](const char* known) {
        return !key.empty() && (*known | 0x20) == (key.front() | 0x20);
    };
    for (Index i = 0; i < countOf(fields_); ++i)
        if ((mayStart(fields_[i].key) && equalIgnoringCase(key, fields_[i].key)) ||
            (!key.empty() && equalIgnoringCase(key, fields_[i].alias)))
            return i;
    return noIndex;
}

bool RecordType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Object))
        return reading.refuseAsNot(*this, json, options_.hint);
    if (Source* source = sourceOf(target)) {
        source->place = reading.placeOf(json);
        source->keys.reserve(std::min(json.items.size(), fields_.size()));
    }
    GivenKeys given{};
    for (const Json& member : json.items)
        readMember(member, target, given, reading);
    for (Index i = 0; i < countOf(fields_); ++i) {
        const Field& field = fields_[i];
        if (field.isRequired && (given.at(i) == nullptr || given.at(i)->is(Json::Kind::Null)))
            reading.refuse(json, inQuotes(field.key) + " is missing; expected " + field.type->expected());
    }
    return true;
}

void RecordType::readMember(const Json& member, void* target, GivenKeys& given, Reading& reading) const {
    const Reading::Inside inside(reading, member);
    const Index number = find(member.key);
    const bool isNull = member.is(Json::Kind::Null);
    const std::vector<Remark> others = number == noIndex ? remarks() : std::vector<Remark>();
    const auto remark = std::ranges::find_if(
        others, [&](const Remark& each) { return equalIgnoringCase(member.key, each.key); });
    if (number == noIndex && remark == others.end()) {
        reading.refuse(member, explainUnknown(member.key));
        return;
    }

    const Json*& first = given.at(number == noIndex ? fields_.size() + (remark - others.begin()) : number);
    if (first != nullptr) {
        // A null under an alias gives nothing, so it cannot contradict the other name.
        if (equalIgnoringCase(first->key, member.key) || (!isNull && !first->is(Json::Kind::Null))) {
            reading.refuse(member,
                           "given twice; the first is " + inQuotes(first->key) + onLine(first->place));
            return;
        }
        if (isNull)
            return;
    }
    first = &member;
    if (isNull)
        return;
    if (number == noIndex)
        return checkRemark(*remark, member, reading);
    if (const Field& field = fields_[number]; field.isResolved && reading.skipsResolvedKeys()) {
        if (Source* source = sourceOf(target))
            noteKey(*source, field.key, reading.placeOf(member));
        return;
    }
    if (fields_[number].reach == nullptr) {
        reading.refuse(member, explainVanished(fields_[number]));
        return;
    }
    const Part slot = part(target, number, reading.placeOf(member));
    if (!slot.type->read(member, slot.value, reading))
        slot.field->reset(target);
}

std::string RecordType::explainUnknown(std::string_view key) const {
    const std::string unknown = "unknown key " + inQuotes(key);
    for (const auto& [foreign, ours] : foreignKeys)
        if (equalIgnoringCase(key, foreign) && find(ours) != noIndex)
            return unknown + "; did you mean " + inQuotes(ours) + '?';
    NearMiss nearMiss(key);
    std::vector<std::string_view> keys;
    for (const Field& field : fields_) {
        if (const RecordType* inner = field.type->record(); inner != nullptr && inner->find(key) != noIndex)
            return unknown + "; it belongs inside " + inQuotes(field.key);
        keys.emplace_back(field.key);
        nearMiss.offer(field.key);
        if (!field.alias.empty())
            nearMiss.offer(field.alias);
    }
    const std::string hint = nearMiss.hint();
    return unknown + (hint.empty() ? "; expected " + alternatives(keys) : hint);
}

std::string RecordType::write(const void* value) const {
    JsonText object('{', options_.indent);
    for (const Field& field : fields_) {
        const bool always = field.isRequired || options_.writesDefaults;
        const void* member = field.peek(value);
        if ((field.isShortcut && !options_.writesShortcuts) || member == nullptr ||
            (!always && field.isDefault(value)))
            continue;
        const std::string text = field.type->write(member);
        if (field.isOptional || (text != "{}" && text != "[]" && text != "\"\"" && text != "null"))
            object.add(field.key, text);
    }
    return object.finish();
}

std::vector<Index> RecordType::select(void* /*value*/, const PathStep& step, Level& /*level*/) const {
    const Index number = find(step.text);
    if (number == noIndex)
        throw PathMismatch(explainUnknown(step.text));
    if (fields_[number].reach == nullptr)
        throw PathMismatch(explainVanished(fields_[number]));
    return {number};
}

Part RecordType::part(void* value, Index number, Place place) const {
    const Field& field = fields_[number];
    if (Source* source = sourceOf(value))
        noteKey(*source, field.key, place);
    const bool wasAbsent = field.peek(value) == nullptr;
    void* member = field.reach(value);
    if (wasAbsent)
        field.type->initialise(member);
    return {field.type, member, &field, value, wasAbsent};
}

} // namespace ferretsim

// Each struct's members are bound by position, so that this does not compile once one is added and left out.
#include "state/archive.hpp"

#include "support/digest.hpp"

namespace ferretsim {
namespace {

[[noreturn]] void refuseArchive() {
    throw InputError("this is not a saved world, or it has been damaged, or another build saved it");
}

} // namespace

Archive::Archive(std::string_view bytes) : isReading_(true) {
    std::uint64_t digest = 0;
    if (bytes.size() < sizeof digest)
        refuseArchive();
    unread_ = bytes.substr(0, bytes.size() - sizeof digest);
    std::memcpy(&digest, bytes.substr(unread_.size()).data(), sizeof digest);
    if (digest != Digest().add(unread_).value())
        refuseArchive();
}

std::string Archive::finish() {
    std::uint64_t digest = Digest().add(written_).value();
    copyBytes(&digest, sizeof digest);
    return std::move(written_);
}

void Archive::pass(std::vector<bool>& flags) {
    std::vector<std::uint8_t> bytes(flags.begin(), flags.end());
    pass(bytes);
    flags.assign(bytes.begin(), bytes.end());
}

void Archive::pass(std::string& text) {
    text.resize(passCount(text.size()));
    copyBytes(text.data(), text.size());
}

std::size_t Archive::passCount(std::size_t count) {
    copyBytes(&count, sizeof count);
    if (isReading_ && count > unread_.size())
        refuseArchive();
    return count;
}

void Archive::passBytes(void* bytes, std::size_t count) {
    if (passCount(count) != count)
        refuseArchive();
    copyBytes(bytes, count);
}

void Archive::copyBytes(void* bytes, std::size_t count) {
    if (!isReading_)
        written_.append(static_cast<const char*>(bytes), count);
    else if (count > unread_.size())
        refuseArchive();
    else
        unread_.remove_prefix(unread_.copy(static_cast<char*>(bytes), count));
}

// NOLINTBEGIN(misc-use-anonymous-namespace): argument-dependent lookup would not find them there.
static void transfer(Archive& archive, PatchMeetings& value) {
    auto& [other, patches, meetings] = value;
    archive(other, patches, meetings);
}

static void transfer(Archive& archive, SoftRecord& value) {
    auto& [strainEnergy, windCapped, loads, meetings, contacts] = value;
    archive(strainEnergy, windCapped, loads, meetings, contacts);
}

static void transfer(Archive& archive, Settings& value) {
    auto& [gravity, friction, zoneFriction, bodies, winds, currents, joints, rotations] = value;
    archive(gravity, friction, zoneFriction, bodies, winds, currents, joints, rotations);
}

// The shape of a tree changes no result, so the trees are built anew.
static void transfer(Archive& archive, Proximity& value) {
    auto& [bounds, movingTree, staticTree, movingCount, movesSinceBuild, disturbed] = value;
    archive(bounds, movingCount, movesSinceBuild, disturbed);
    if (!archive.isReading() || bounds.empty())
        return;
    movingTree.build(std::span(bounds).first(movingCount));
    staticTree.build(std::span(bounds).subspan(movingCount));
}

static void transfer(Archive& archive, History& value) {
    auto& [kept, events, touching, inside, asleep, broken] = value;
    archive(kept, events, touching, inside, asleep, broken);
}

static void transfer(Archive& archive, BodyRecord& value) {
    auto& [centre, solvedSeconds, contacts, markers] = value;
    archive(centre, solvedSeconds, contacts, markers);
}

static void transfer(Archive& archive, LoadRecord& value) {
    auto& [kept, bodies, markers, joints, sweptImpulses] = value;
    archive(kept, bodies, markers, joints, sweptImpulses);
}

static void transfer(Archive& archive, ScriptState& value) {
    auto& [parameters, controls, integrals, events, triggers, due] = value;
    archive(parameters, controls, integrals, events, triggers, due);
}
// NOLINTEND(misc-use-anonymous-namespace)

void transfer(Archive& archive, State& state) {
    auto& [steps, time, stepStart, changesMade, stopped, atRest, cappedWind, accuracy, bodies, activity,
           joints, gears, particles, softRecords, settings, proximity, pairs, contacts, freeContacts,
           closedForms, history, loads, script, accelerations] = state;
    archive(steps, time, stepStart, changesMade, stopped, atRest, cappedWind, accuracy, bodies, activity,
            joints, gears, particles, softRecords, settings, proximity, pairs, contacts, freeContacts,
            closedForms, history, loads, script, accelerations);
}

} // namespace ferretsim

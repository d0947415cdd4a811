// What two leaves keep when they are collided again.
#pragma once

#include "dynamics/soft/meeting_row.hpp"

namespace ferretsim {

/// Whether the two are pressed so deep into each other that only the meeting tells which is on which side.
bool isNearlyThrough(const Meeting& meeting, const SoftCouple& couple);

/// Gives the forces of each old meeting to the one just found that is most like it. One that is nearly
/// through takes the place of those that would push it out on the wrong side.
void inherit(const SoftCouple& couple, std::span<const MeetingRow> before, std::vector<FoundMeeting>& found);

} // namespace ferretsim

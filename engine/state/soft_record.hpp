// What a soft body went through in the latest step in which it moved.
#pragma once

#include "state/contact.hpp"
#include "state/load_record.hpp"

#include <vector>

namespace ferretsim {

/// What one other collider did to a soft body.
struct SoftLoad {
    Index collider = 0;
    Push push;                   ///< N; the mean over the step, with the colliders in the order of their pair
    Impact impact;               ///< the first point's arrival
    double lastPush = -infinity; ///< s
};

/// Where two soft surfaces, a and b, are nearest to each other. They may be parts of one body.
struct Meeting {
    std::array<Index, 4> particles{}; ///< in State::particles
    std::array<double, 4> weights{};  ///< a's add up to 1, and b's to −1
    Vec3 normal;                      ///< from b to a
    double normalForce = 0;           ///< N on a
    Vec3 friction;                    ///< N
};

/// Those between a leaf of a soft body's surface and a leaf of its own or another's.
struct PatchMeetings {
    Index other = 0; ///< in Model::bodies
    std::array<Index, 2> patches{};
    std::vector<Meeting> meetings;
};

/// A contact with a rigid collider that bears on a meeting.
struct KeptContact {
    Index collider = 0;
    std::array<Index, 3> particles{}; ///< in the soft body's mesh
    Vec3 place;                       ///< on its surface
    double normalForce = 0;           ///< N
    Vec3 friction;
};

/// Of two soft bodies, the first in canonical order keeps what is between them.
struct SoftRecord {
    double strainEnergy = 0;     ///< J
    bool windCapped = false;     ///< whether a default `maxSpeed` limited the push on any part of it
    std::vector<SoftLoad> loads; ///< of the colliders that pushed, in their order

    /// The next step starts from these two, which are in order. The physics reads nothing else here.
    std::vector<PatchMeetings> meetings;
    std::vector<KeptContact> contacts;
};

} // namespace ferretsim

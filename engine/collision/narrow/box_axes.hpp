// The swept separating-axis test, which chooses the normal between two boxes.
#pragma once

#include "collision/manifold.hpp"

namespace ferretsim {

/// Two boxes in the frame of b.
struct BoxPair {
    Vec3 halfA, halfB;
    Vec3 centre; ///< of a
    Mat3 axes;   ///< of a
    Vec3 sweep;
    double slop = 0;
};

/// What the sweep does to the gap along an axis. A later kind makes a better normal.
enum class Approach : std::uint8_t {
    Overlapping, ///< deeper than the slop already
    Closing,
    Clear,  ///< never deeper than the slop
    Passing ///< it closes, but only after the boxes have parted along another axis
};

struct BoxAxis {
    double separation = -infinity; ///< the largest gap of any axis; if beyond the margin, nothing else is set
    Vec3 normal;                   ///< from b to a, in the frame of b
    double gap = 0;                ///< along the normal
    NormalSource source = NormalSource::FaceOfB;
    int axisA = 0, axisB = 0; ///< of the face, or of the two edges
    Approach approach = Approach::Overlapping;
};

/// Takes the axis that stays clearest over the sweep; failing that, the one that closes last; failing that,
/// the one of least overlap. A face of b wins a near tie with one of a, and a face with a pair of edges.
BoxAxis chooseAxis(const BoxPair& pair, double margin);

} // namespace ferretsim

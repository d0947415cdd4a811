#pragma once

#include "dynamics/constraints/contact_rows.hpp"

namespace ferretsim {

/// The spring and damper of two shapes whose contact gives.
struct Pad {
    double stiffness = 0; ///< N/m
    double damping = 0;   ///< N·s/m
    Index node = 0;       ///< of the first shape
};

/// An island's pairs while the exact driver advances it. Most of them stay clear for most of a step. Each
/// remembers how clear it was, and is collided again only when its bodies may have used that up.
class ContactSet {
public:
    /// The pairs that have points, and may touch before the last look's horizon.
    std::vector<ContactRows> near;
    std::vector<Pad> pads;

    void load(const Island& island, const NodeSet& nodes);

    /// Makes `near` anew, for nodes that carry on at their velocities for `horizon` seconds.
    void look(const NodeSet& nodes, double horizon);

    /// Whether the velocities have changed so much since then that a pair needs another look before a drift
    /// of that long.
    [[nodiscard]] bool needsLook(const NodeSet& nodes, double seconds) const;

    /// Whether, besides, such a pair would close in that drift, or has had a part in the solve.
    [[nodiscard]] bool missesAny(const NodeSet& nodes, double seconds) const;

    /// Shortens each near contact's `clearSeconds` to what the present velocities allow. Returns whether any
    /// has come under `seconds` by that.
    bool shortenClearance(const NodeSet& nodes, double seconds);

    /// Whether a near pair would overlap much more after the drift that the nodes have looked ahead to. Rows
    /// know only the features that face each other now, and a thin body may slide on to others.
    [[nodiscard]] bool wouldSink(const NodeSet& nodes, double seconds) const;

    void findCurvatures(const NodeSet& nodes);

    /// s; the longest drift in which pieces of concave shapes slide no farther than their contacts hold.
    [[nodiscard]] double longestForPieces(const NodeSet& nodes) const;

private:
    /// A pair as it was last collided.
    struct Track {
        Pair* pair = nullptr;
        Index nodeA = 0;
        Index nodeB = 0;
        Index pad = noIndex;
        Vec3 axis;            ///< along which they were apart, or zero if that is not known
        Vec3 spacing;         ///< of the two nodes
        Vec3 velocity;        ///< of a over b
        double clearance = 0; ///< m
        double turnedA = 0;   ///< m; the nodes' readings
        double turnedB = 0;
        double wakePathLength = -infinity; ///< it stays near until its path length has moved on from this
        double firstDepth = -1;            ///< m; its overlap when first looked at, or the least since
        bool isFresh = false;              ///< the spacing and the readings are those of its contact
        bool isNear = false;
        bool isPlane = false;
        bool isTurnedA = false; ///< whether its shape is a cylinder or a lathe
        bool isTurnedB = false;
    };

    [[nodiscard]] double pathLengthOf(const Track& track, const NodeSet& nodes) const;
    [[nodiscard]] double clearSeconds(const Track& track, const NodeSet& nodes) const;
    [[nodiscard]] bool hasMoved(const Track& track, const NodeSet& nodes) const;
    [[nodiscard]] static bool hasVeered(const Track& track, const NodeSet& nodes, double seconds);
    [[nodiscard]] static bool isFast(const Track& track, const NodeSet& nodes, double seconds);
    [[nodiscard]] BodyState kinematicsOfB(const Track& track, const NodeSet& nodes) const;
    [[nodiscard]] bool needsLook(const Track& track, const NodeSet& nodes, double seconds) const;
    [[nodiscard]] bool mayClose(const Track& track, const NodeSet& nodes, double seconds) const;
    void findPads();
    void collide(Track& track, const NodeSet& nodes);
    void straightenWedges();

    const Island* island_ = nullptr;
    std::vector<Track> tracks_;
    std::vector<Index> nearPairs_;
    std::vector<Index> nearTracks_;
    double horizon_ = 0;
    bool hasSeams_ = false;
};

} // namespace ferretsim

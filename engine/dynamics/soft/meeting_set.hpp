#pragma once

#include "dynamics/soft/meeting_row.hpp"
#include "dynamics/soft/soft_motion.hpp"

namespace ferretsim {

/// Where an island's soft bodies meet each other and themselves, during one step.
///
/// A *survey* lists the pairs of leaves that are close. Each of those is collided again whenever its two
/// leaves may have moved too far against each other, so what lies still costs nothing to keep.
class MeetingSet {
public:
    void load(const Island& island, std::span<const SoftMotion> bodies);

    /// Whether nothing is close to anything.
    [[nodiscard]] bool empty() const { return closeCount_ == 0; }

    /// s; the longest in which two different bodies cannot pass through each other unseen.
    [[nodiscard]] double longestPart() const;

    /// Before the kick that precedes a drift of `tau`: finds what may meet in it.
    void look(double tau);

    /// After that drift.
    void follow(double tau);

    /// The rows that may push in this half kick, each with its least parting speed.
    std::span<MeetingRow* const> aim(HalfKick half, double tau);

    /// After they have been solved, for a kick of `seconds`.
    void notePushes(double seconds);

    /// Adds to the soft records, whose other loads are there already.
    void store() const;

private:
    struct Member {
        const SoftMotion* motion = nullptr;
        PatchTree tree;
        std::vector<Index> closeLeaves{};
        std::vector<Bounds> velocities{}; ///< for each patch, but kept only for those
    };

    struct ClosePair {
        PatchPair patches{};
        std::vector<MeetingRow> rows{};
        std::array<std::vector<Vec3>, 2> places{}; ///< of the leaves' particles when they were collided
        double speed = 0;                          ///< m/s; the most of one leaf against the other
        double travel = infinity;                  ///< m; the same since then,
        double margin = 0;                         ///< and how far they may go
        double age = 0;                            ///< s
    };

    struct Couple {
        Index a = 0, b = 0; ///< members
        SoftCouple bodies;
        double slack = 0; ///< m of travel for which meetings are kept
        LoadTally tally;
        std::vector<ClosePair> close{}; ///< in order
        std::size_t endRow = 0;         ///< in `aimed_`
    };

    void addCouple(Index a, Index b);
    void measureSpeed();
    void measureCloseSpeeds();
    void survey(double tau);
    void collide(const Couple& couple, ClosePair& pair, double tau);
    [[nodiscard]] bool isHeldOnBothSides(const Couple& couple, const Meeting& meeting) const;
    [[nodiscard]] MeetingRow rowOf(const Couple& couple, const FoundMeeting& found) const;
    void aimPair(Couple& couple, ClosePair& pair, HalfKick half, double tau);

    const Island* island_ = nullptr;
    std::vector<Member> members_;
    std::vector<Couple> couples_;
    std::size_t closeCount_ = 0;
    double time_ = 0;         ///< s; the run's
    double mendingForce_ = 0; ///< N; the most that eases out a deep overlap
    double speed_ = 0;        ///< m/s; the most of any particle against another
    int speedAge_ = 0;        ///< parts
    double leeway_ = 0;       ///< m of travel for which a survey is made,
    double clearance_ = 0;    ///< and what is left of that
    std::vector<MeetingRow*> aimed_;
    std::vector<FoundMeeting> found_;
};

} // namespace ferretsim

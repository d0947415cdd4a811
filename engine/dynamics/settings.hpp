// Every tolerance and budget of the solver. Distances are in inner radii of the smaller shape, so that a bead
// and a boulder are treated alike. The distances at which shapes count as near or touching are in
// collision/tolerances.hpp. *Work* is counted in products of two 6×6 blocks.
#pragma once

#include <cstddef>

namespace ferretsim {

struct SolverSettings {
    /// m/s or rad/s. Overlaps, open joints and passed limits are put right no faster than this.
    double drawingSpeed = 3;

    /// How near a solve comes to its answer. *Load speed* is what the loads add in a substep.
    struct Accuracy {
        double negligible = 1e-10; ///< m/s; a residual that is rounding error

        /// A solve aims at this share of its guess's residual. The next kick takes up the rest, but nothing
        /// takes up what an impact leaves.
        double reduction = 1e-3;
        double impactReduction = 1e-6;

        /// One that finds it hard settles for what is *enough*: the least of the next three, or else the
        /// last.
        double leastReduction = 1e-2; ///< of its guess's residual
        double radiiInPart = 1e-4;    ///< that the residual may move a body before the next solve
        double shareOfLoad = 1e-2;    ///< of the load speed
        double leastEnough = 1e-6;    ///< m/s

        /// Of the speed at which any surface turns. Where things roll or tumble, a kick that is enough by the
        /// last two and leaves less than this has done better than the drift will.
        double shareOfTurning = 1e-4;

        double harmlessShare = 1e-4; ///< of the load speed; a contact that closes slower needs no rows
        double steady = 1e-7;        ///< m/s; forces are constant if they leave a solve less than this to do
        double still = 1e-9;         ///< m/s; with less to do and less speed, an island is in balance
        double shortfallRadii = 0.1; ///< a residual that moves a body so far in a substep gets a warning
    } accuracy;

    /// κ is how much harder than its own mobility a row pushes in one step: see solve/linear_step.hpp.
    struct Newton {
        double lockStiffness = 1e7;  ///< κ of a row without bounds
        double firstStiffness = 1e4; ///< κ of the others. Stiffer, rows that repeat each other would fight.
        double softStiffness = 20;   ///< instead, in a jumble
        double stickingStiffness = 10; ///< of friction, where rows repeat each other most
        double stiffening = 30;        ///< of that, when the active sets are right and progress is slow
        double mostStiffness = 1e11;   ///< κ times the mass ratio, which leaves the factor five digits

        /// The same over a tree's faintest mass (see rows/articulation.hpp), which leaves that three.
        double mostTreeStiffness = 1e13;
        double faintestShare = 1e-8; ///< of the island's mass; a body that would be fainter is in no tree

        int stepsToRefine = 3; ///< after these, a solve settles for what is enough
        int mostFullSteps = 60;
        int patience = 2; ///< full steps without progress, before the interior-point method
        int patienceInJumble = 6;
        std::size_t jumbleContacts = 12; ///< an island with more is a jumble,
        double jumbleSpin = 1;           ///< if any body of it turns at more rad/s than this
        double progress = 0.5;       ///< of the least squared residual so far, which a step must get under
        double slowRate = 0.1;       ///< a step that leaves more than this share of the residual is slow
        double harmlessShare = 1e-2; ///< of the residual; a smaller error changes no set
        double mostKeptError = 8;    ///< residuals; a row that opens faster is not expected to hold
        double mostGrowth = 1e10;    ///< of what is enough; from farther, rounding would spoil the way back

        double interiorStiffness = 1e5; ///< κ in the interior-point method
        double towardsBoundary = 0.99;  ///< the share of the way to a bound that its steps may go
        int mostInteriorSteps = 60;
        double stallShare = 0.1; ///< a step that gets less far has stalled
        int mostStalls = 4;      ///< in a row, before the limits of friction are frozen
        int usualFrozenRuns = 3;
        int mostFrozenRuns = 24; ///< while they have hardly improved on the guess

        double mostUnsymmetricWork = 1e5; ///< beyond this, friction follows the load a step late
    } newton;

    /// How the exact driver divides a substep into parts.
    struct Exact {
        double longestTumble = 0.05; ///< radians of one split of free rotation
        double longestTurn = 0.25;   ///< radians between two looks at a body's contacts
        double turnSag = 0.25;       ///< inner radii by which a turn may take a corner off its straight line
        double curvatureError =
            0.05; ///< inner radii by which a kick may change that, or the part is tried again
        double curvatureWork = 0.02; ///< the share of the kinetic energy that following curved gaps may take
        /// Inner radii in a part, where concave shapes touch in a hollow. Edges of small triangles that sink
        /// by more than their length slip past each other, and the sinking grows with the square of this.
        double pieceTravel = 0.1;
        double foreseenSink = 0.25; ///< inner radii; a part that would sink a body deeper is tried again
        double mostParts = 4096;
        double leeway = 1.5; ///< by which a part may be longer than the last, or than its joints ask for
        int mostRetries = 16;
        int mostLooks = 3;       ///< at the contacts in one part, before it is shortened too
        double reachSlack = 0.5; ///< inner radii that a body may go beyond where its contacts were looked for

        /// Impacts split a substep this often, over the number of contacts, and within these bounds. After
        /// that they come in batches, a little early.
        double splitsTimesContacts = 512;
        double leastSplits = 4;
        double mostSplits = 32;
    } exact;

    /// When the exact driver takes a part that is longer than a substep.
    struct Strides {
        double mostSubsteps = 4;
        /// Of the speed at which any surface turns: what the change of acceleration in a part may add up to.
        /// For a vibration that is (ω·τ)², so its period is out by less than 5·10⁻⁵.
        double shareOfTurning = 1e-3;
        double mostSurprise = 4;     ///< times that; a part whose guess is farther out is tried again
        double longestTumble = 0.01; ///< radians of a body whose free rotation has no closed form
    } strides;

    /// When accelerations count as constant, so that a step needs no substeps or no solve.
    struct Steady {
        double still = 1e-6;          ///< m/s or rad/s; a slower motion changes no contact
        double leftOverSpeed = 1e-7;  ///< m/s; a slower one that a plane forbids is dropped
        double forceTolerance = 1e-6; ///< of the load, by which a solved force may differ from Coulomb's
    } steady;

    struct Impacts {
        double leastThreshold = 1e-3; ///< m/s; slower, an impact cannot be told from what a solve leaves over
        double harmlessGain = 1e-7;   ///< of the kinetic energy; what a solve leaves over
        int mostBlows = 8;            ///< on one contact at one instant; after these it holds
        int roundsForContact = 8;     ///< the most rounds, for each contact of the island
    } impacts;

    struct Overlap {
        double shareEachStep = 0.5;
        double mostSunk = 0.05; ///< inner radii; a drift that sinks deeper is mended at once
        double mostRadii = 0.5; ///< that it may move one body against another at once
        double give = 1e-4;     ///< a row's compliance over its mobility, for bodies that have no way out
    } overlap;

    /// Distances are in metres or radians. A joint's *give* is its compliance over its mobility.
    struct Joints {
        double shut = 1e-7;          ///< the gap at which the position stage ends,
        double shutMeanwhile = 1e-6; ///< or in a tree, if another part follows that will take it up
        double nearlyShut = 1e-5;    ///< and the widest with which its part is taken
        double mostMisalignment =
            0.5; ///< of locked angles, that a solve is shown. Their sines are then 4% off.
        int mostSolves = 8;
        double limitSlop = 1e-6;        ///< a limit this near has been reached
        double limitReturnSpeed = 1e-4; ///< m/s or rad/s; too slow to add energy
        double farFromLimit = 8;        ///< in turns of one drift

        double loopGive = 1e-5;    ///< over the mass ratio, of joints among which is a loop
        double giveForStrain = 10; ///< of the one that closes it, for each unit of its gap
        double mostGive = 0.1;
        double mostPartsToShut = 64; ///< a loop that does not shut in so short a part contradicts itself

        double longestTurn = 0.1;      ///< radians that a jointed body turns in one part
        double longestBend = 0.1;      ///< radians by which joints bend an island's path, weighted by mass
        double longestLoopBend = 0.02; ///< the same if they make a loop
        double longestSwing = 1;       ///< radians of the quickest vibration about a loaded joint
        double longestSpring = 1;      ///< likewise of a spring,
        double mostSpringParts = 8;    ///< which is stable anyway
        double resolvedSpring = 2;     ///< radians; a part that is longer ends with a half kick of its own,
        double resolvedDamper = 16;    ///< and so does one of more time constants than this

        /// m/s². An unlimited motor may give its whole island this. That is far more than any mechanism
        /// needs, and yet lets a wall or a limit stop it.
        double mostMotorAcceleration = 1e4;
        double brakingShare = 0.8;    ///< of its spare force, that a position motor counts on to stop
        double leastSpareForce = 0.1; ///< of its whole force
    } joints;

    /// How finely a spring that vibrates is followed, so that its peak force is the true one. Sampled every θ
    /// radians, a peak may be θ²/8 too low, and the midpoint rule of a joint's spring loses twice that again.
    struct Ringing {
        double springAngle = 0.2;   ///< radians of a joint's spring in one part
        double contactAngle = 0.1;  ///< likewise of a contact that gives, which must also end on time
        double contactDecay = 0.05; ///< time constants of its damper, which pushes hardest as it begins
        double leastSpeed = 1e-3;   ///< m/s or rad/s; a slower vibration counts for less
        double mostParts = 64;      ///< of a substep, for one that may go on for ever
        double shortestBlow = 1e-7; ///< substeps, for a contact that is struck
    } ringing;

    /// The pile driver's sweeps go on until few contacts have a residual above their tolerance, and none far
    /// above. The tolerance is the speed that would move a contact by the pile's slop in one substep.
    struct Pile {
        double unsettledShare = 0.05;
        double mostTolerances = 50;
        double strictTolerances = 0.01; ///< instead, once a blow has gone through a calm pile
        double fineTolerances = 0.2;    ///< it goes on until no contact is above this,
        double spareVisits = 8192;  ///< or it has made this many in a level's substep; a joint counts four
        double leastMomentum = 0.5; ///< most kicks end before the usual share would have grown to this
        int mostSweeps = 256;
        int mostBounceSweeps = 4;
        double longestTumble =
            0.25; ///< radians; coarser than the exact driver's, as a pile turns once a step

        /// Swept locks are springs, which are the stiffer the shorter a substep is. This many take twice the
        /// level's substeps. Fewer can afford more, by the root of their number, up to the next.
        double manyJoints = 16384;
        double mostSubstepFactor = 48;
        std::size_t linksToShare =
            1500;                     ///< with this many contacts and joints, it keeps several threads busy
        std::size_t mostLoops = 1024; ///< with more, its joints' locks are swept and not factored
        double lockGive = 1e-4;       ///< of factored locks, whose Jacobians are floats
        double springStiffness = 1.5; ///< of swept ones, over mobility·substep²; two sweeps can follow 2
        double springFeedback = 0.2;  ///< the share of a gap that is closed in a substep; less damps more

        /// In a smaller pile the sweeps themselves damp every motion within a second or two.
        std::size_t mostBodiesWithoutRinging = 200;
        double forceMemory = 0.1;  ///< the weight of each step in a contact's mean force
        double leanFromPeak = 0.1; ///< the share of the way to that mean that a first guess goes
        double leanFromDip = 0.12; ///< more, or the pile would sink as it rang
    } pile;

    /// Which driver takes an island, and for how long.
    struct Plan {
        double crowd = 128;          ///< more touching pairs than this may go to the pile driver,
        double restlessShare = 0.1;  ///< if more than this share of them slip or strike
        double restlessRadii = 0.02; ///< by this much in a step
        double stillRadii = 0.002;   ///< a pile that moves less in a step may go back

        /// So may fewer, where several things lie on each other and have joints. A joint has up to six rows
        /// that hold, and a contact in a jumble about two.
        double contactsForJoint = 3;
        std::size_t tangledThings = 3; ///< a machine that holds one thing stays with the exact driver,
        double tangledContacts = 8;    ///< and so do machines that only brush against each other

        double mostCalmWork = 4e6;    ///< of a factorisation, in an island that moves as one
        double mostWork = 3e5;        ///< in a pile whose sweeps have failed, or that is tried again
        double mostJointedWork = 5e4; ///< in an island that is mostly joints
        double netWorkForJoint = 15;  ///< in a net; with more, the factor would cost more than the rows
        int mostIterations = 64;      ///< of Newton's method in one interval of a crowd
        double netIterationsForKick =
            3; ///< or for each kick of a net, which takes one or two unless it is taut,
        double netJointIterations = 1024; ///< or this many over its joints, since a small one costs little
        int stepsBetweenTries = 16;
        double pileSag = 0.02; ///< inner radii; a·t² over a pile's interval

        /// Inner radii that two bodies of a pile may move against each other in its interval. The error of
        /// its fastest contacts is averaged over all, so between these two the limit grows with the root of
        /// their number.
        double smallPileTravel = 0.5;
        double largePileTravel = 2;

        double scatterRadii = 4; ///< a body that travels farther makes an island of things that never meet
        double scatterTurn = 2;  ///< radians; likewise
        int mostHalvings = 8;
        int mostScatterHalvings = 5;
        int mostResumptions = 64; ///< of an island that has outrun its contacts, in one step
    } plan;

    /// Where soft bodies meet each other or themselves. *Thickness* is the sum of the two radii, and a *cell*
    /// the shortest spacing of particles.
    struct Meetings {
        double smoothSine = 0.8;   ///< a patch whose edges lie in cones this wide cannot touch itself
        double foldedCosine = 0.2; ///< nor can two facets whose triangles are turned less against each other,
        double foldedShare = 0.8;  ///< if they are more than this share of their distance at rest apart

        /// Two points of one body meet only if they are this many thicknesses apart at rest, as a U-turn has
        /// π/2. Up to this many cells farther, they meet in a crease.
        double shortestBight = 1.5;
        double creaseCells = 2.5;

        /// The sine by which a surface may rise beside its nearest point. What rises more has a nearer point
        /// of its own. A face's normal is right wherever it is met, so there it may be more.
        double tilt = 0.1;
        double tiltAtFace = 0.5;

        double edgeThickness = 0.97; ///< of crossing edges, so that flat layers rest on their particles alone
        double nearlyThrough = 0.25; ///< thicknesses; nearer, the last normal tells the sides apart

        double surveyCells = 1;     ///< of travel between two surveys of the patches
        int partsBetweenSpeeds = 4; ///< in so few, nothing slower than a quarter of sound crosses a cell
        int partsAlone = 16;        ///< instead, for a smooth body that nothing can strike
        double slackCells = 0.3;    ///< of travel between two collisions of leaves; at most a radius
        double creepSlack = 0.05;   ///< of that travel, after which they are collided in each substep
        double watchedGap = 0.01;   ///< thicknesses; the forces of one part may close a smaller gap

        double slop = 1e-3; ///< thicknesses of overlap that are left alone, so that layers can sleep
        double mendingSeconds = 0.01; ///< the time constant with which a deeper one is mended,
        double mendingParts = 10;     ///< or this many parts, since quicker would rock a heavy load
        double mendingSpeed = 0.05;   ///< m/s at most; it throws nothing higher than 0.13 mm
        double mendingWeights = 2;   ///< of the island; the most force on one that is over half the thickness
        double heaviestTether = 1e3; ///< times its own mass, that a particle in a joint seems

        double settled = 1e-7; ///< m/s; a residual that is left. A larger one would keep a load awake.
        double focus = 0.03;   ///< of the largest residual; further sweeps pass by rows with less
        int mostSweeps = 64;   ///< over those, before all are looked at again

        /// A kick may visit each row once more, and this many besides. That is multiplied by the root of the
        /// mass ratio, as conjugate gradients need, up to the next.
        double spareVisits = 128;
        double mostEffort = 64;
    } meetings;

    struct Sleep {
        double speed = 1e-3; ///< m/s
        double seconds = 0.5;
        double noise = 1e-6;      ///< m/s; what a converged solve leaves
        double creepRadii = 2e-4; ///< what sweeps or particles leave in that time
    } sleep;
};

inline constexpr SolverSettings solverSettings{};

} // namespace ferretsim

#include "exchange/urdf/masses.hpp"

#include <algorithm>

namespace ferretsim::urdf {
namespace {

/// The share of a neighbour's mass that stands in for none. It changes accelerations by about that share, and
/// so a swing of some radians by far less than 1 mrad, while it leaves ten of a double's digits to the
/// solver.
constexpr double negligibleShare = 1e-6;

/// The share that a link borrows from one that it is welded to. Any share leaves the motion exact, so this is
/// as large as the loads in the fixed joints can bear to be wrong.
constexpr double weldedShare = 1e-3;

constexpr double waterDensity = 1000; ///< kg/m³, as a level's default
constexpr double leastLever = 0.001;  ///< m; of a point mass that lies on its joint

/// A point mass is believed if its shapes would add less than this share to what its joint has to turn.
constexpr double mostShapeShare = 0.1;

MassProperties shareOf(const MassProperties& whole, double share) {
    return {whole.mass * share, whole.centre, whole.inertia * share};
}

/// From the frame that stands at `pose`, to that frame's parent.
MassProperties movedBy(const Pose& pose, const MassProperties& own) {
    const Mat3 rows = axesOf(inverse(pose.rotation));
    const auto entry = [&](int i, int j) { return dot(rows[i], own.inertia * rows[j]); };
    return {own.mass,
            pose * own.centre,
            {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)}};
}

/// About the frame's origin.
Sym3 inertiaAboutOrigin(const MassProperties& own) {
    const auto [x, y, z] = own.centre;
    return own.inertia + Sym3{y * y + z * z, x * x + z * z, x * x + y * y, -x * y, -x * z, -y * z} * own.mass;
}

/// Whether no principal moment is 0 or less, to rounding.
bool isDefinite(const Sym3& inertia) {
    const Vec3 moments = principalOf(inertia).moments;
    return smallest(moments) > 1e-9 * largest(moments);
}

/// Raises the moments that are 0, by no more than 10⁻⁴ of what the link's joint has to turn. Contacts do not
/// converge on a body with much less.
Sym3 flooredInertia(const MassProperties& own, double shapeMoment) {
    const PrincipalInertia principal = principalOf(own.inertia);
    const Vec3 moments = abs(principal.moments);
    const double aboutJoint =
        largest(moments) + own.mass * max(lengthSquared(own.centre), square(leastLever));
    const double least = 1e-4 * max(aboutJoint, shapeMoment / mostShapeShare);
    return fromPrincipal(axesOf(principal.axes), max(moments, Vec3{least, least, least}));
}

class MassFinder {
public:
    MassFinder(const UrdfFile& file, const UrdfRobot& robot,
               const std::vector<std::vector<UrdfCollision>>& collisions)
        : file_(file), robot_(robot), links_(robot.links), collisions_(collisions) {}

    std::vector<MassProperties> find() {
        for (const UrdfLink& link : links_)
            masses_.push_back(stated(link));
        mendInertias();
        weighShapes();
        lendMasses();
        return std::move(masses_);
    }

private:
    [[nodiscard]] MassProperties stated(const UrdfLink& link) const {
        const pugi::xml_node inertial = link.element.child("inertial");
        const double mass = file_.amount(inertial.child("mass"), "value");
        if (mass == 0)
            return {};
        const auto entry = [&](const char* name) { return file_.number(inertial.child("inertia"), name, 0); };
        const Sym3 inertia{entry("ixx"), entry("iyy"), entry("izz"),
                           entry("ixy"), entry("ixz"), entry("iyz")};
        return movedBy(file_.originOf(inertial), {mass, {}, inertia * inertiaScaling(link)});
    }

    /// Bullet's factor.
    [[nodiscard]] double inertiaScaling(const UrdfLink& link) const {
        const double factor =
            file_.number(link.element.child("contact").child("inertia_scaling"), "value", 1);
        return factor > 0 ? factor : 1;
    }

    /// At 1 kg/m³.
    [[nodiscard]] MassProperties ofShapes(Index link) const {
        MassProperties whole;
        for (const UrdfCollision& collision : collisions_[link])
            whole =
                joined(whole, collision.mass ? movedBy(collision.pose, collision.mass()) : MassProperties{});
        return whole;
    }

    [[nodiscard]] MassProperties inFrameOf(Index link, Index owner) const {
        return movedBy(inverse(links_[link].pose) * links_[owner].pose, masses_[owner]);
    }

    /// The least moment of a rigid body against the turns that its joint leaves free.
    [[nodiscard]] double leastMoment(const UrdfLink& first, const MassProperties& whole) const {
        const UrdfJointType type =
            first.joint == noIndex ? UrdfJointType::Floating : robot_.joints[first.joint].type;
        const bool isPivoted = type != UrdfJointType::Floating && type != UrdfJointType::Planar;
        const Sym3 inertia = isPivoted ? inertiaAboutOrigin(whole) : whole.inertia;
        if (type == UrdfJointType::Floating || type == UrdfJointType::Spherical)
            return smallest(principalOf(inertia).moments);
        const Vec3& axis = robot_.joints[first.joint].axis;
        return type == UrdfJointType::Prismatic ? infinity : dot(axis, inertia * axis);
    }

    /// Files give a moment of 0 both for a point mass, as on a pendulum, and to ask for the inertia of the
    /// shapes.
    void mendInertias() {
        std::vector<MassProperties> welded(links_.size());
        for (Index i = 0; i < countOf(links_); ++i)
            welded[links_[i].weld] = joined(welded[links_[i].weld], inFrameOf(links_[i].weld, i));
        for (Index i = 0; i < countOf(links_); ++i) {
            const UrdfLink& link = links_[i];
            if (masses_[i].mass == 0 || isDefinite(masses_[i].inertia))
                continue;
            if (link.isStatic)
                masses_[i].inertia = flooredInertia(masses_[i], 0);
            else
                mendInertia(i, leastMoment(links_[link.weld], welded[link.weld]));
        }
    }

    void mendInertia(Index link, double turnedMoment) {
        MassProperties& own = masses_[link];
        const Vec3 moments = principalOf(own.inertia).moments;
        const bool isNegative = smallest(moments) < -negligibleShare * largest(moments);
        const MassProperties shapes = ofShapes(link);
        const Sym3 shaped =
            shapes.inertia * (own.mass * inverseOrZero(shapes.mass) * inertiaScaling(links_[link]));
        // A thin rod lacks only its least moment.
        const Vec3 shapeMoments = principalOf(shaped).moments;
        const double shapeMoment = largest(moments) > 0 ? smallest(shapeMoments) : largest(shapeMoments);
        const bool usesShapes =
            shapeMoment > 0 && (isNegative || shapeMoment > mostShapeShare * turnedMoment);
        own.inertia = usesShapes ? shaped : flooredInertia(own, shapeMoment);
        if (isNegative || usesShapes)
            file_.warn(links_[link].element.child("inertial"),
                       std::string(isNegative ? "this inertia has a negative moment"
                                              : "this inertia has a moment of 0") +
                           (usesShapes ? ", so that of the link's collision shapes is used"
                                       : ", which is taken as positive"));
    }

    /// For each first link of a rigid body, the heaviest link in that body, or else in the nearest bodies
    /// that hang from it.
    [[nodiscard]] std::vector<Index> heaviestBelow() const {
        std::vector<Index> heaviest(links_.size(), noIndex);
        const auto offer = [&](Index weld, Index link) {
            const auto rank = [&](Index i) { return std::pair{links_[i].weld == weld, masses_[i].mass}; };
            if (link != noIndex && masses_[link].mass > 0 &&
                (heaviest[weld] == noIndex || rank(link) > rank(heaviest[weld])))
                heaviest[weld] = link;
        };
        for (std::size_t i = links_.size(); i-- > 0;) {
            const Index link = robot_.parentsFirst[i];
            offer(links_[link].weld, link);
            if (links_[link].weld == link && links_[link].parent != noIndex)
                offer(links_[links_[link].parent].weld, heaviest[link]);
        }
        return heaviest;
    }

    /// Where a joint carries no stated mass at all, its motion would be undefined.
    void weighShapes() {
        const std::vector<Index> heaviest = heaviestBelow();
        for (Index i = 0; i < countOf(links_); ++i) {
            const UrdfLink& link = links_[i];
            if (link.isStatic || heaviest[link.weld] != noIndex ||
                !link.element.child("inertial").child("mass").empty())
                continue;
            masses_[i] = shareOf(ofShapes(i), waterDensity);
            if (masses_[i].mass > 0)
                file_.warn(link.element, "nothing that moves with this link has a mass, so its collision "
                                         "shapes are weighed at 1000 kg/m³");
        }
    }

    /// For each link that moves and has no mass, the one that it borrows from, if there is any. A link that
    /// hangs below is the best after a welded one: every joint that carries the loan carried it already.
    [[nodiscard]] std::vector<Index> lenders(const std::vector<Index>& heaviest) const {
        std::vector<Index> nearest(links_.size(), noIndex);
        for (const Index i : robot_.parentsFirst) {
            const UrdfLink& link = links_[i];
            if (!link.isStatic)
                nearest[i] = heaviest[link.weld] != noIndex || link.parent == noIndex ? heaviest[link.weld]
                                                                                      : nearest[link.parent];
        }
        for (Index i = 0; i < countOf(links_); ++i)
            nearest[i] = masses_[i].mass > 0 ? noIndex : nearest[i];
        return nearest;
    }

    /// A loan is a scaled copy of the lender's mass in the same place, so the robot's mass, centre and
    /// inertia stay as they were.
    void lendMasses() {
        const std::vector<Index> heaviest = heaviestBelow();
        const std::vector<Index> lenderOf = lenders(heaviest);
        std::vector<double> borrowers(links_.size());
        for (const Index lender : lenderOf)
            if (lender != noIndex)
                ++borrowers[lender];
        std::vector<double> lent(links_.size());
        for (Index i = 0; i < countOf(links_); ++i) {
            const Index lender = lenderOf[i];
            if (lender == noIndex) {
                if (masses_[i].mass == 0 && !links_[i].isStatic)
                    giveUnitMass(i);
                continue;
            }
            const double share = min(links_[lender].weld == links_[i].weld ? weldedShare : negligibleShare,
                                     0.5 / borrowers[lender]);
            masses_[i] = shareOf(inFrameOf(i, lender), share);
            lent[lender] += share;
            if (heaviest[links_[i].weld] ==
                noIndex) // or else gravity would swing a link that carries nothing
                masses_[i].centre = inverse(links_[i].pose) * links_[links_[i].weld].pose.position;
        }
        for (Index i = 0; i < countOf(links_); ++i)
            masses_[i] = shareOf(masses_[i], 1 - lent[i]);
    }

    /// As Bullet does.
    void giveUnitMass(Index link) {
        masses_[link] = {1, {}, {1, 1, 1}};
        file_.warn(links_[link].element,
                   "nothing that moves with this link has a mass, so it is given 1 kg and 1 kg·m²");
    }

    const UrdfFile& file_;
    const UrdfRobot& robot_;
    const std::vector<UrdfLink>& links_;
    const std::vector<std::vector<UrdfCollision>>& collisions_;
    std::vector<MassProperties> masses_;
};

} // namespace

std::vector<MassProperties> massesOf(const UrdfFile& file, const UrdfRobot& robot,
                                     const std::vector<std::vector<UrdfCollision>>& collisions) {
    return MassFinder(file, robot, collisions).find();
}

} // namespace ferretsim::urdf

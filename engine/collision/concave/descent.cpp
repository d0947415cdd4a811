// Walks down two trees of pieces for as long as their hulls meet where the shapes do not.
#include "collision/concave/piece_contact.hpp"
#include "collision/narrow/pairs.hpp"
#include "geometry/lathe.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

using Divide = PieceContact::Divide;

/// Calls visit(a, b) with each child in place of the piece that is divided.
template <class Visit>
void forEachChild(const PlacedPiece& a, const PlacedPiece& b, Divide divide, const Visit& visit) {
    const Children children = (divide == Divide::A ? a : b).children();
    for (Index child = children.first; child < children.first + children.count; ++child) {
        if (divide == Divide::A)
            visit(a.other(child), b);
        else
            visit(a, b.other(child));
    }
}

/// What was known of one pair of pieces says nothing of another, but for a likely axis.
CollisionQuery forChildren(CollisionQuery query, const Manifold& parent) {
    query.hint = parent.normal;
    query.wasClear = query.cameAlongHint = false;
    query.witness = {};
    return query;
}

/// Branch and bound, since no piece comes nearer than the hull that holds it.
class UrgentSearch {
public:
    explicit UrgentSearch(const CollisionQuery& query) : query_(query) {}

    Manifold search(const PlacedPiece& a, const PlacedPiece& b, const PieceContact& whole) {
        divide(a, b, whole);
        best_.separation = separation_;
        best_.witness = {};
        best_.isOfLesserPieces = true;
        best_.isRough = query_.roughness != Roughness::None;
        return best_;
    }

private:
    struct Branch {
        PlacedPiece a, b;
        PieceContact contact;
        double bound;
    };

    void divide(const PlacedPiece& wholeA, const PlacedPiece& wholeB, const PieceContact& whole) {
        const CollisionQuery query = forChildren(query_, whole.manifold);
        std::vector<Branch> branches;
        forEachChild(wholeA, wholeB, whole.divide, [&](const PlacedPiece& a, const PlacedPiece& b) {
            const PieceContact contact = contactOf(a, b, query, Purpose::Solving);
            const Manifold& manifold = contact.manifold;
            if (contact.divide == Divide::Neither)
                take(contact);
            else
                branches.push_back({a, b, contact, leisureOf(manifold.separation, manifold.normal, query)});
        });
        while (!branches.empty()) {
            const auto next = std::ranges::min_element(branches, {}, &Branch::bound);
            const double separation = next->contact.manifold.separation;
            const double bound = min(bestLeisure_ - query.slop * tieShareOfSlop, seamLeisure_ + query.slop);
            // An overlap of hulls is never passed off as one of the shapes.
            if (next->bound < bound || separation < min(separation_, 0) - query.slop * tieShareOfSlop)
                divide(next->a, next->b, next->contact);
            else
                separation_ = min(separation_, max(separation, min(separation_, 0)));
            branches.erase(next);
        }
    }

    void take(const PieceContact& contact) {
        separation_ = min(separation_, contact.manifold.separation);
        if (contact.manifold.count == 0) {
            seamLeisure_ = min(seamLeisure_, contact.leisure);
        } else if (contact.leisure < bestLeisure_) {
            bestLeisure_ = contact.leisure;
            best_ = contact.manifold;
        }
    }

    const CollisionQuery& query_;
    Manifold best_;
    double separation_ = infinity;
    double bestLeisure_ = infinity;
    double seamLeisure_ = infinity;
};

/// Sectors that follow a shape swing round with it, so that none stays clear by lying behind it.
void faceEachOther(PlacedPiece& a, PlacedPiece& b, CollisionQuery& query) {
    if (a.follow(b, query.slop) || b.follow(a, query.slop))
        query.stray += length(query.sweep);
}

/// One shape may lie deep inside the other, where no surfaces meet.
bool isBuried(const PlacedPiece& inner, const PlacedPiece& outer) {
    return outer.holds(inner.convex().support({0, 1, 0}).position);
}

Manifold collideInOrder(const ShapePart& partA, const ShapePart& partB, CollisionQuery query) {
    PlacedPiece a(partA);
    if (const Plane* plane = std::get_if<Plane>(&partB.shape))
        return a.hasHull() ? collideWithPlane(a.convex(), *plane, partB.pose, query) : apart(infinity);
    PlacedPiece b(partB);
    faceEachOther(a, b, query);
    const PieceContact whole = contactOf(a, b, query, Purpose::Solving);
    if (whole.divide == Divide::Neither)
        return whole.manifold;
    if (query.roughness == Roughness::Undivided) {
        Manifold manifold = apart(whole.manifold.separation);
        manifold.isOfLesserPieces = true;
        return manifold;
    }
    Manifold manifold = UrgentSearch(query).search(a, b, whole);
    if (partA.piece == noIndex && partB.piece == noIndex && manifold.separation >= 0 &&
        whole.manifold.separation < 0 && (isBuried(a, b) || isBuried(b, a)))
        manifold.separation = whole.manifold.separation;
    return manifold;
}

/// Calls visit(a, b, manifold) for pairs of pieces that need not be divided, and that cover these two.
template <class Visit>
void forEachFacing(const PlacedPiece& a, const PlacedPiece& b, const CollisionQuery& query, Purpose purpose,
                   const Visit& visit) {
    const PieceContact contact = contactOf(a, b, query, purpose);
    if (contact.divide == Divide::Neither)
        return visit(a, b, contact.manifold);
    const CollisionQuery lesser = forChildren(query, contact.manifold);
    forEachChild(a, b, contact.divide, [&](const PlacedPiece& childA, const PlacedPiece& childB) {
        forEachFacing(childA, childB, lesser, purpose, visit);
    });
}

/// The same for two shapes in either order, with visit(PiecePair, manifold).
template <class Visit>
void forEachFacing(const ShapePart& partA, const ShapePart& partB, CollisionQuery query, Purpose purpose,
                   const Visit& visit) {
    PlacedPiece a(partA);
    PlacedPiece b(partB);
    faceEachOther(a, b, query);
    if (areInOrder(partA.shape, partB.shape))
        return forEachFacing(a, b, query, purpose,
                             [&](const auto& ofA, const auto& ofB, const Manifold& manifold) {
                                 visit({ofA.piece(), ofB.piece()}, manifold);
                             });
    forEachFacing(b, a, swapped(query), purpose,
                  [&](const auto& ofB, const auto& ofA, const Manifold& manifold) {
                      visit({ofA.piece(), ofB.piece()}, swapped(manifold));
                  });
}

} // namespace

Manifold collideParts(const ShapePart& a, const ShapePart& b, const CollisionQuery& query) {
    if (std::holds_alternative<Mesh>(a.shape) || std::holds_alternative<Mesh>(b.shape))
        return apart(-infinity);
    return areInOrder(a.shape, b.shape) ? collideInOrder(a, b, query)
                                        : swapped(collideInOrder(b, a, swapped(query)));
}

void findFacingPieces(const ShapePart& a, const ShapePart& b, const CollisionQuery& query,
                      std::vector<FacingPieces>& found) {
    forEachFacing(a, b, query, Purpose::Listing, [&](const PiecePair& pieces, const Manifold& manifold) {
        found.push_back({pieces, manifold.separation});
    });
}

std::vector<Manifold> collideEverywhere(const ShapePart& a, const ShapePart& b, const CollisionQuery& query) {
    std::vector<Manifold> manifolds;
    forEachFacing(a, b, query, Purpose::Solving, [&](const PiecePair& /*pieces*/, const Manifold& manifold) {
        if (manifold.count > 0)
            manifolds.push_back(manifold);
    });
    return manifolds;
}

} // namespace ferretsim

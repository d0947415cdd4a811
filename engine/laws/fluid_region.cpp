#include "laws/fluid_region.hpp"

#include "geometry/displacement.hpp"

namespace ferretsim {
namespace {

/// What of the solid lies under a plane, in the terms of a Portion.
struct Underside {
    double share = 0;
    Vec3 moment;
    double slope = 0; ///< 1/m; of the share with the plane's offset

    [[nodiscard]] Underside complement() const { return {1 - share, -moment, slope}; }
};

constexpr Underside wholeSolid{1, {}, 0};

/// What lies between two planes with that normal.
struct SolidSlice {
    Vec3 normal;
    Underside low;
    Underside high = wholeSolid;
};

/// A fluid's region is convex, so what is outside one of its faces is left to the fluids before it. The piece
/// of the solid that is in hand is all that its slices have in common.
class FluidDivider {
public:
    FluidDivider(const Model& model, const Vec3& up, const PlacedSolid& solid, std::span<Portion> portions)
        : model_(model), up_(up), solid_(solid), portions_(portions) {}

    /// Among that many of the first fluids.
    void divide(Index count) {
        if (count > 0)
            divideAt(count - 1, 0);
    }

    [[nodiscard]] double secondsToCross() const { return seconds_; }

private:
    /// Face 0 is the surface, and the rest are the zone's. A round zone counts as flat where the solid is,
    /// but set back by its mean curve over a ball of the solid's size.
    [[nodiscard]] std::optional<Plane> faceOf(const Fluid& fluid, int face) const {
        if (face == 0)
            return Plane{up_, fluid.surface.value_or(0)};
        if (fluid.zone == noIndex)
            return std::nullopt;
        const Zone& zone = model_.zones[fluid.zone];
        if (const Box* box = std::get_if<Box>(&zone.shape); box != nullptr && face <= 6) {
            Vec3 normal;
            normal[face % 3] = face > 3 ? 1 : -1;
            normal = rotate(zone.pose.rotation, normal);
            return Plane{normal, dot(normal, zone.pose.position) + box->halfSize[face % 3]};
        }
        const Sphere* ball = std::get_if<Sphere>(&zone.shape);
        if (ball == nullptr || face > 1)
            return std::nullopt;
        const Vec3 outward = solid_.position - zone.pose.position;
        const double distance = length(outward);
        const Vec3 normal = distance > 0 ? outward / distance : up_;
        const double curve = max(square(solid_.radius) - square(distance - ball->radius), 0) /
                             (4 * max(ball->radius, solid_.radius));
        return Plane{normal, dot(normal, zone.pose.position) + ball->radius - curve};
    }

    [[gnu::always_inline]] Underside undersideOf(const Plane& face) {
        const double depth = face.offset - dot(face.normal, solid_.position);
        const double speed = abs(dot(face.normal, solid_.velocity));
        const auto expectCrossing = [&](double distance) {
            if (distance < speed * seconds_)
                seconds_ = distance / speed;
        };
        if (abs(depth) > 2 * solid_.radius) {
            expectCrossing(abs(depth) - solid_.radius);
            return depth > 0 ? wholeSolid : Underside{};
        }
        const Vec3 stretched = transposeTimes(solid_.axes, face.normal);
        const double stretch = length(stretched);
        if (stretch == 0)
            return depth > 0 ? wholeSolid : Underside{};
        const Vec3 normal = stretched * (1 / stretch);
        const Plane own{normal, depth / stretch + dot(normal, solid_.centre)};
        const auto [low, high] = heightsOfShape(*solid_.shape, normal);
        const double gap = max(low - own.offset, own.offset - high);
        expectCrossing((max(gap, 0) + (high - low) / 4) * stretch);
        if (gap >= 0)
            return own.offset >= high ? wholeSolid : Underside{};
        const Displacement wet = displacementOfShape(*solid_.shape, own);
        const double perVolume = 1 / solid_.volume;
        return {wet.volume * perVolume, (wet.moment - solid_.centre * wet.volume) * perVolume,
                wet.waterplane * perVolume / stretch};
    }

    void divideAt(Index fluid, int face) {
        face = face == 0 && !model_.fluids[fluid].surface ? 1 : face;
        const std::optional<Plane> plane = faceOf(model_.fluids[fluid], face);
        if (!plane) {
            addPieceTo(portions_[fluid]);
            return;
        }
        const Underside inside = undersideOf(*plane);
        const bool isCut = inside.share > 0 && inside.share < 1;
        const std::size_t slice = isCut ? sliceAlong(plane->normal) : mostSlices;
        if (slice < mostSlices)
            cut(fluid, face, slice, plane->normal, inside);
        else if (inside.share >= 0.5)
            divideAt(fluid, face + 1);
        else
            divide(fluid);
    }

    [[nodiscard]] static bool areParallel(const Vec3& a, const Vec3& b) { return abs(dot(a, b)) > 1 - 1e-12; }

    /// The first that is free, if none has that direction.
    [[nodiscard]] std::size_t sliceAlong(const Vec3& normal) const {
        std::size_t slice = 0;
        while (slice < sliceCount_ && !areParallel(slices_[slice].normal, normal))
            ++slice;
        return slice;
    }

    void cut(Index fluid, int face, std::size_t index, const Vec3& normal, const Underside& inside) {
        const std::size_t countBefore = sliceCount_;
        if (index == sliceCount_)
            slices_[sliceCount_++] = {normal, {}, wholeSolid};
        const SolidSlice whole = slices_[index];
        const bool insideIsLow = dot(whole.normal, normal) > 0;
        const Underside middle = insideIsLow ? inside : inside.complement();
        for (const bool isLow : {true, false}) {
            SolidSlice& slice = slices_[index] = whole;
            if (isLow && middle.share < whole.high.share)
                slice.high = middle;
            if (!isLow && middle.share > whole.low.share)
                slice.low = middle;
            if (slice.high.share <= slice.low.share)
                continue;
            if (isLow == insideIsLow)
                divideAt(fluid, face + 1);
            else
                divide(fluid);
        }
        slices_[index] = whole;
        sliceCount_ = countBefore;
    }

    void addPieceTo(Portion& portion) const {
        Portion piece{1, {}, 0};
        for (const auto& [normal, low, high] : std::span(slices_).first(sliceCount_)) {
            const double share = high.share - low.share;
            piece = {piece.share * share, piece.moment * share + (high.moment - low.moment) * piece.share,
                     piece.waterline * share + (high.slope - low.slope) * dot(normal, up_) * piece.share};
        }
        portion = {portion.share + piece.share, portion.moment + piece.moment,
                   portion.waterline + piece.waterline};
    }

    /// A surface and the corner of a zone take four. A face in yet another direction leaves the piece whole.
    static constexpr std::size_t mostSlices = 5;

    const Model& model_;
    const Vec3& up_;
    const PlacedSolid& solid_;
    std::span<Portion> portions_;
    std::array<SolidSlice, mostSlices> slices_;
    std::size_t sliceCount_ = 0;
    double seconds_ = infinity;
};

} // namespace

Vec3 upwardOf(const Vec3& gravity) {
    const double most = largest(abs(gravity));
    return most > 0 ? normalized(-gravity / most) : Vec3{0, 1, 0};
}

double divideAmongFluids(const Model& model, const Vec3& up, const PlacedSolid& solid,
                         std::span<Portion> portions) {
    std::ranges::fill(portions, Portion{});
    FluidDivider divider(model, up, solid, portions);
    divider.divide(countOf(model.fluids));
    return divider.secondsToCross();
}

} // namespace ferretsim

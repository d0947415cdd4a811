// Compiled once for each vector target, under the same rule as target.cpp. Cells go side by side along a row,
// and each particle's forces are summed in one order, so the width changes no bit.
#include "dynamics/soft/membrane.hpp"

#include "math/lane.hpp"

#include <cstring>

namespace ferretsim {
namespace {

template <class L>
class MembraneRows {
public:
    explicit MembraneRows(const MembranePass& pass) : pass_(pass) {
        for (int lane = 0; lane < L::width; ++lane)
            lanes_.set(lane, lane);
    }

    void pullAll() {
        Row near = rowAt(5);
        Row far = rowAt(6);
        readPlaces(0, near);
        for (std::size_t x = 0; x < pass_.nx; x += L::width)
            carried_.put(x, {});
        for (std::size_t z = 0; z < pass_.nz; ++z) {
            if (z + 1 < pass_.nz)
                readPlaces(z + 1, far);
            tenseRow(z, near, far);
            pullCells(z, near, far);
            addForces(z);
            const Row done = near;
            near = far;
            far = done;
        }
    }

    [[nodiscard]] double shortestDiagonal() const { return -largest(-shortest_); }
    [[nodiscard]] double longestDiagonal() const { return largest(longest_); }

private:
    static L load(const double* from) {
        L lane;
        std::memcpy(&lane.values, from, sizeof lane.values);
        return lane;
    }

    static void store(double* to, L lane) { std::memcpy(to, &lane.values, sizeof lane.values); }

    /// A vector for each particle of a row.
    struct Row {
        double *x, *y, *z;

        [[nodiscard]] Vector3<L> at(std::size_t i) const { return {load(x + i), load(y + i), load(z + i)}; }
        void put(std::size_t i, const Vector3<L>& value) const {
            store(x + i, value.x);
            store(y + i, value.y);
            store(z + i, value.z);
        }
    };

    [[nodiscard]] Row rowAt(std::size_t index) const {
        const std::size_t size = pass_.pitch + membranePadding;
        double* first = pass_.scratch + 3 * index * size;
        return {first, first + size, first + 2 * size};
    }

    void readPlaces(std::size_t z, const Row& row) const {
        const Particle* particles = pass_.particles + z * pass_.nx;
        for (std::size_t x = 0; x < pass_.nx; ++x) {
            row.x[x] = particles[x].position.x;
            row.y[x] = particles[x].position.y;
            row.z[x] = particles[x].position.z;
        }
    }

    /// Replaces the stored strain, and returns it as viscosity leads it.
    L advanceStrain(double* stored, MaskOf<L> exists, L strain) const {
        const L last = load(stored);
        const L now = select(exists, strain, 0.0);
        store(stored, now);
        return now + (now - last) * pass_.lead;
    }

    /// Finds the pull for each metre in the edges from one row of places to another. This is a loop of its
    /// own, short enough that the processor overlaps its roots and divisions.
    template <class StiffnessAt>
    void tenseEdges(const Row& from, const Row& to, double edges, double perLength,
                    const StiffnessAt& stiffnessAt, double* strains, double* tensions) const {
        L column = lanes_;
        for (std::size_t x = 0; x < pass_.nx; x += L::width, column += L::width) {
            const L distance = sqrt(lengthSquared(to.at(x) - from.at(x)) + 1e-40);
            const L perStrain = stiffnessAt(column) / distance;
            store(tensions + x,
                  perStrain * advanceStrain(strains + x, column < edges, distance * perLength - 1.0));
        }
    }

    /// An edge on the border stands for half a strip.
    void tenseRow(std::size_t z, const Row& near, const Row& far) const {
        const auto columns = static_cast<double>(pass_.nx);
        const bool isLast = z + 1 == pass_.nz;
        const L alongX = pass_.alongX * (z == 0 || isLast ? 0.5 : 1);
        const L alongZ = pass_.alongZ;
        tenseEdges(
            near, {near.x + 1, near.y + 1, near.z + 1}, columns - 1, pass_.perX,
            [&](L /*column*/) { return alongX; }, pass_.strainX + z * pass_.pitch, tensionX_);
        tenseEdges(
            near, far, isLast ? 0 : columns, pass_.perZ,
            [&](L column) { return select(column > 0.0 && column < columns - 1, alongZ, alongZ * 0.5); },
            pass_.strainZ + z * pass_.pitch, tensionZ_);
    }

    /// Each cell's shear, and the two edges at its first corner.
    void pullCells(std::size_t z, const Row& near, const Row& far) {
        const auto cells = static_cast<double>(z + 1 < pass_.nz ? pass_.nx - 1 : 0);
        L column = lanes_;
        for (std::size_t x = 0, i = z * pass_.pitch; x < pass_.nx; x += L::width, i += L::width) {
            const Vector3<L> corner = near.at(x);
            const Vector3<L> edgeX = near.at(x + 1) - corner;
            const Vector3<L> edgeZ = far.at(x) - corner;
            const Vector3<L> rising = far.at(x + 1) - corner;
            const Vector3<L> falling = edgeX - edgeZ;
            const L risingSquared = lengthSquared(rising);
            const L fallingSquared = lengthSquared(falling);
            const MaskOf<L> isCell = column < cells;
            shortest_ = min(shortest_, select(isCell, min(risingSquared, fallingSquared), infinity));
            longest_ = max(longest_, select(isCell, max(risingSquared, fallingSquared), 0.0));

            const L skew = (risingSquared - fallingSquared) * (pass_.perX * pass_.perZ / 4);
            const L diagonalPull = advanceStrain(pass_.skew + i, isCell, skew) * (pass_.shear / 2);
            const Vector3<L> pullX = edgeX * load(tensionX_ + x);
            const Vector3<L> pullZ = edgeZ * load(tensionZ_ + x);
            onCorner_.put(x, pullX + pullZ + rising * diagonalPull);
            onNext_.put(x + 1, falling * diagonalPull - pullX);
            offFar_.put(x, pullZ + falling * diagonalPull);
            offFarNext_.put(x + 1, rising * diagonalPull);
            column += L::width;
        }
    }

    void addForces(std::size_t z) const {
        for (std::size_t x = 0; x < pass_.nx; x += L::width) {
            onCorner_.put(x, onCorner_.at(x) + onNext_.at(x) - carried_.at(x));
            carried_.put(x, offFar_.at(x) + offFarNext_.at(x));
        }
        Vec3* forces = pass_.forces + z * pass_.nx;
        for (std::size_t x = 0; x < pass_.nx; ++x) {
            forces[x].x += onCorner_.x[x];
            forces[x].y += onCorner_.y[x];
            forces[x].z += onCorner_.z[x];
        }
    }

    MembranePass pass_;
    Row onCorner_ = rowAt(0); ///< what a row of cells adds to the forces on their near corners
    Row onNext_ = rowAt(1);
    Row offFar_ = rowAt(2); ///< and takes from those on their far ones
    Row offFarNext_ = rowAt(3);
    Row carried_ = rowAt(4); ///< the last two, from the row before
    double* tensionX_ = pass_.scratch + 21 * (pass_.pitch + membranePadding); ///< N/m
    double* tensionZ_ = tensionX_ + pass_.pitch + membranePadding;
    L lanes_; ///< 0, 1, …
    L shortest_ = infinity;
    L longest_ = 0.0;
};

constexpr int membraneBytes = FERRETSIM_VECTOR_BYTES;

} // namespace

template <>
[[gnu::flatten]] void pullMembrane<membraneBytes>(MembranePass& pass) {
    MembraneRows<Lane<double, membraneBytes == 0 ? 1 : membraneBytes / 8>> rows(pass);
    rows.pullAll();
    pass.shortestDiagonal = rows.shortestDiagonal();
    pass.longestDiagonal = rows.longestDiagonal();
}

} // namespace ferretsim

// Compiled once for each vector target, with FERRETSIM_VECTOR_BYTES set to its width (0 for scalar).
//
// The linker keeps one copy of each inline function, whichever file it came from. So all that this file
// emits must have a lane type in its name, or baseline code could be handed a copy that uses AVX.
// tools/lint checks that.
#include "dynamics/drivers.hpp"
#include "dynamics/exact/exact_driver.hpp"
#include "dynamics/pile/pile_driver.hpp"

namespace ferretsim {
namespace {

constexpr int vectorBytes = FERRETSIM_VECTOR_BYTES;

template <class T>
using TargetLane = Lane<T, vectorBytes == 0 ? 1 : vectorBytes / static_cast<int>(sizeof(T))>;

class TargetDrivers final : public Drivers {
public:
    [[nodiscard]] Index lanes() const override { return TargetLane<double>::width; }
    void advanceExactly(std::span<const Island* const> batch, const JointPattern* pattern) override {
        exact_.advance(batch, pattern);
    }
    void advancePile(const Island& island, Workers& workers) override { pile_.advance(island, workers); }

private:
    ExactDriver<TargetLane<double>> exact_;
    PileDriver<TargetLane<float>, TargetLane<double>> pile_;
};

} // namespace

template <>
Drivers* newDrivers<vectorBytes>() {
    return new TargetDrivers; // NOLINT(cppcoreguidelines-owning-memory): see the declaration
}

} // namespace ferretsim

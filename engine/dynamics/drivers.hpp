#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/vector_target.hpp"
#include "support/workers.hpp"

#include <memory>

namespace ferretsim {

struct JointPattern;

/// The two drivers as compiled for one vector target, with their workspaces. Each thread has its own.
class Drivers {
public:
    Drivers();
    Drivers(const Drivers&) = delete;
    Drivers& operator=(const Drivers&) = delete;
    virtual ~Drivers();

    /// How many islands advanceExactly takes at once.
    [[nodiscard]] virtual Index lanes() const = 0;

    /// The islands all have that pattern of joints, or none if it is null. If one has just one contact,
    /// then none has more.
    virtual void advanceExactly(std::span<const Island* const> batch, const JointPattern* pattern) = 0;
    virtual void advancePile(const Island& island, Workers& workers) = 0;
};

std::unique_ptr<Drivers> makeDrivers(VectorTarget target);

/// Defined, for vectors of that many bytes, by the one file in targets/ that is compiled for them. The
/// result is the caller's to own: a smart pointer here would be code that all targets share.
template <int Bytes>
Drivers* newDrivers();

} // namespace ferretsim

#pragma once

#include "cli/options/arguments.hpp"
#include "simulation/simulation.hpp"

namespace ferretsim::cli {

/// The flags that say how to use the machine.
class MachineOptions {
public:
    void addTo(Arguments& arguments);

    /// Throws InputError for a bad value.
    [[nodiscard]] Execution execution() const;

private:
    std::optional<std::string> threads_;
    std::optional<std::string> simd_;
};

} // namespace ferretsim::cli

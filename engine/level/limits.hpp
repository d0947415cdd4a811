// How large a level may be.
#pragma once

#include <cstddef>

namespace ferretsim {

inline constexpr std::size_t mostBodies = 1'000'000;
inline constexpr std::size_t mostParticles = 1'000'000;
inline constexpr std::size_t mostShapes = 5'000'000;
inline constexpr std::size_t mostTriangles = 5'000'000;
inline constexpr std::size_t mostProfilePoints = 2'000;
inline constexpr std::size_t mostFluids = 256;
inline constexpr std::size_t deepestIncludes = 32;
inline constexpr std::size_t mostIncludes = 1'000'000;    ///< with every copy
inline constexpr std::size_t mostMadeEntries = 1'000'000; ///< other than bodies, from repeats and includes
inline constexpr std::size_t mostCellsTried = 10'000'000; ///< by the `where` of all repeats
inline constexpr std::size_t mostLevelBytes = std::size_t{512} << 20;
inline constexpr double mostSteps = 1e9;

} // namespace ferretsim

#include "dynamics/vector_target.hpp"

#include "dynamics/drivers.hpp"

#include <array>
#include <stdexcept>

namespace ferretsim {

std::string_view nameOf(VectorTarget target) {
    constexpr std::array<std::string_view, 5> names{"scalar", "sse2", "avx2", "avx512", "neon"};
    return names.at(static_cast<std::size_t>(target));
}

std::vector<VectorTarget> availableVectorTargets() {
    std::vector<VectorTarget> targets{VectorTarget::Scalar};
#if defined(__x86_64__)
    targets.push_back(VectorTarget::Sse2);
    if (__builtin_cpu_supports("avx2"))
        targets.push_back(VectorTarget::Avx2);
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        targets.push_back(VectorTarget::Avx512);
#elif defined(__aarch64__)
    targets.push_back(VectorTarget::Neon);
#endif
    return targets;
}

VectorTarget bestVectorTarget() {
    return availableVectorTargets().back();
}

Drivers::Drivers() = default;
Drivers::~Drivers() = default;

std::unique_ptr<Drivers> makeDrivers(VectorTarget target) {
    switch (target) {
    case VectorTarget::Scalar:
        return std::unique_ptr<Drivers>(newDrivers<0>());
#if defined(__x86_64__)
    case VectorTarget::Sse2:
        return std::unique_ptr<Drivers>(newDrivers<16>());
    case VectorTarget::Avx2:
        return std::unique_ptr<Drivers>(newDrivers<32>());
    case VectorTarget::Avx512:
        return std::unique_ptr<Drivers>(newDrivers<64>());
#elif defined(__aarch64__)
    case VectorTarget::Neon:
        return std::unique_ptr<Drivers>(newDrivers<16>());
#endif
    default:
        throw std::invalid_argument("this build has no kernels for that vector target");
    }
}

} // namespace ferretsim

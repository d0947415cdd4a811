// Runs levels on every vector target, and prints "target level checksum" for each run. It uses the public
// header alone, so that tools/determinism has only the library to build.
#include <ferretsim/world.hpp>

#include <iostream>

namespace {

/// Of every step, so that a difference cannot die away unseen: the sum of their checksums.
std::uint64_t checksumOfRun(const std::filesystem::path& level, const ferretsim::WorldOptions& options) {
    auto world = ferretsim::World::fromFile(level, options);
    std::uint64_t sum = std::stoull(world.checksum(), nullptr, 16);
    while (world.time() < world.duration()) {
        world.step();
        sum += std::stoull(world.checksum(), nullptr, 16);
    }
    return sum;
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::filesystem::path> levels(argv + 1, argv + argc);
    for (const std::string& target : ferretsim::simdNames()) {
        const ferretsim::WorldOptions options{.threads = target == "scalar" ? 1 : 2, .simd = target};
        for (const std::filesystem::path& level : levels)
            std::cout << target << ' ' << level.stem().string() << ' ' << std::hex
                      << checksumOfRun(level, options) << '\n';
    }
}

// Runs a level for half a second, and prints how fast each body is then moving.
#include <ferretsim/world.hpp>

#include <cmath>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: embed LEVEL\n";
        return 2;
    }
    try {
        auto world = ferretsim::World::fromFile(argv[1]);
        while (world.time() < 0.5)
            world.step();
        for (const std::string& name : world.bodyNames()) {
            const auto [x, y, z] = world.body(name).velocity;
            std::cout << name << ' ' << std::hypot(x, y, z) << '\n';
        }
    } catch (const std::runtime_error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

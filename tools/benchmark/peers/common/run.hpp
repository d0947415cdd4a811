// The main loop of every runner.
#pragma once

#include "common/failure.hpp"
#include "common/output.hpp"

#include <chrono>

namespace peers {

/// A World is built from a Job and has `features`, `multithreaded`, `step(time, dt)` and `state(body)`.
template <class World>
void simulate(const Job& job) {
    using Clock = std::chrono::steady_clock;
    for (const std::string& feature : job.level.features)
        if (!World::features.contains(feature))
            unsupported(feature);

    Clock::duration stepping{};
    Clock::duration writing{};
    const auto begin = Clock::now();
    for (int runsLeft = std::max(job.repeat, 1); runsLeft-- > 0;) {
        World world(job);
        if (runsLeft == 0)
            std::cout << "time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n";
        auto mark = Clock::now();
        for (long step = 0; step <= job.steps; ++step) {
            if (step > 0)
                world.step(job.timeAt(step - 1), job.stepLength(step));
            if (runsLeft > 0 || !job.sampled(step))
                continue;
            const auto stepped = Clock::now();
            stepping += stepped - mark;
            for (const int body : job.recorded)
                writeRow(job.timeAt(step), job.level.bodies[body].name, world.state(body));
            mark = Clock::now();
            writing += mark - stepped;
        }
    }
    if (job.repeat)
        stepping = Clock::now() - begin - writing;
    if (!std::cout.flush())
        runFailed("cannot write the output");
    if (job.stats)
        writeStats(job, World::multithreaded ? job.threads : 1,
                   std::chrono::duration<double>(stepping).count());
}

template <class World>
int runMain(int argc, char** argv) {
    return guarded([&] { simulate<World>(readJob(argc, argv)); });
}

} // namespace peers

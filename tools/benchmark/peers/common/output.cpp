#include "common/output.hpp"

#include "common/failure.hpp"

#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <charconv>

namespace peers {

void writeRow(double time, const std::string& name, const State& s) {
    std::string row;
    const auto number = [&](double value) {
        std::array<char, 32> text{};
        row.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), value + 0.0).ptr);
    };
    number(time);
    const bool quoted = name.find_first_of(",\"\r\n") != std::string::npos;
    row += quoted ? ",\"" : ",";
    for (const char c : name)
        row.append(c == '"' ? 2 : 1, c);
    if (quoted)
        row += '"';
    const auto& [p, q] = s.pose;
    const Vec3& v = s.velocity;
    const Vec3& w = s.angularVelocity;
    for (const double value : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
        if (!std::isfinite(value))
            runFailed(name + " is not finite at time " + std::to_string(time));
        row += ',';
        number(value);
    }
    std::cout << row << '\n';
}

void writeStats(const Job& job, int threads, double stepSeconds) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cerr << nlohmann::ordered_json{{"steps", job.steps},
                                        {"bodies", job.level.bodies.size()},
                                        {"threads", threads},
                                        {"repeat", std::max(job.repeat, 1)},
                                        {"stepSeconds", stepSeconds},
                                        {"peakMemoryMiB", double(usage.ru_maxrss) / 1024}}
              << '\n';
}

} // namespace peers

// Load a level, step it, and set and read its state. SI units, right-handed, Y up.
// A program written against this header keeps working in every later release.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ferretsim {

/// The level, an option or a name is wrong. The message has a line for each fault, with its file and line.
class LevelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The run cannot go on, as when a body's state is no longer finite. The message names the body.
class RunError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WorldOptions {
    /// Changes to the level before it runs, each PATH=VALUE as for --set.
    std::vector<std::string> set{};

    // These two change no result.
    int threads = 1;
    std::string simd = "auto"; ///< or one of simdNames()

    bool keepGoing = false; ///< a joint that cannot be built is only a warning

    // For a URDF, as --fixed-base, --self-collide and --package.
    bool fixedBase = false;
    bool selfCollide = false;
    std::map<std::string, std::string> packages{}; ///< the folder of each
};

/// A row of the events table.
struct WorldEvent {
    double time = 0;
    std::string event; ///< touch, part, enter, leave, sleep, wake or break
    std::string a;
    std::string b; ///< may be empty
    double value = 0;
};

/// A row of the bodies table: the pose of the body's frame and the velocity of its centre of mass, in
/// world axes.
struct BodyMotion {
    std::array<double, 3> position{};
    std::array<double, 4> rotation{}; ///< x, y, z, w
    std::array<double, 3> velocity{};
    std::array<double, 3> angularVelocity{};
};

/// One run of a level. It gives the same bits as the program does. Worlds share nothing that changes, so each
/// may be used on a thread of its own. One that has been moved from may only be assigned to or destroyed.
class World {
public:
    /// Throws LevelError.
    static World fromFile(const std::filesystem::path& level, const WorldOptions& options = {});

    /// Files that the text names are found from the current folder. Throws LevelError.
    static World fromText(std::string_view level, const WorldOptions& options = {});

    /// From what save() gave, in the same version of the library. It reads no file. Throws LevelError.
    static World restore(std::string_view saved);

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Another world that carries on from here to the same bits.
    [[nodiscard]] World copy() const;

    /// The level, its files and the present state, as bytes.
    [[nodiscard]] std::string save() const;

    /// What the program would have printed so far, a line for each: on reading the level, and then in the
    /// run.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

    /// The level's `time.rate`, in steps a second, and its `time.seconds`. A run may go on for longer.
    [[nodiscard]] double rate() const;
    [[nodiscard]] double duration() const;

    /// Advances by 1 / rate(), or less if the level stops the run on the way. Throws RunError, then and on
    /// every later call.
    void step();

    /// Takes that many steps, or fewer if the level stops the run. `proceed` is asked between steps, and if
    /// it gives false, the next step is the last.
    void step(std::int64_t count, const std::function<bool()>& proceed = {});

    /// Sets one number, which holds from now on: a number or a flag that the timeline can set, a parameter
    /// that only controls read, or a joint's `position` or `velocity`. Each path is looked up only once.
    /// These four throw LevelError and change nothing if the path or the value is refused.
    void set(std::string_view path, double value);

    /// The same for a vector, a quaternion or a pair of limits.
    void set(std::string_view path, const std::vector<double>& values);

    /// The same for any value that the timeline can set, written as it would be there.
    void setJson(std::string_view path, std::string_view value);

    /// Gives a dynamic body an impulse in N·s, at a point of the world or else at its centre of mass.
    void impulse(std::string_view body, const std::array<double, 3>& impulse,
                 const std::optional<std::array<double, 3>>& point = std::nullopt);

    /// An expression of the present state, or NaN if it is empty. Each text is parsed only once. Throws
    /// LevelError.
    [[nodiscard]] double get(std::string_view expression);

    /// Those since it was last called, in order. Only the latest 100,000 wait, and a warning says if any are
    /// lost.
    [[nodiscard]] std::vector<WorldEvent> events();

    /// Whether a `stop` in the level's timeline has ended the run. It can then take no more steps.
    [[nodiscard]] bool stopped() const;

    [[nodiscard]] std::int64_t steps() const;
    [[nodiscard]] double time() const;

    /// Of all rigid bodies in the level's order, static ones too, and then of the soft bodies.
    [[nodiscard]] const std::vector<std::string>& bodyNames() const;

    /// By its place in bodyNames(), or by name. Throws LevelError if there is no such body.
    [[nodiscard]] BodyMotion body(std::size_t place) const;
    [[nodiscard]] BodyMotion body(std::string_view name) const;

    /// Sixteen hexadecimal digits from every pose and velocity, as in --stats.
    [[nodiscard]] std::string checksum() const;

private:
    struct Parts;
    explicit World(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// The vector targets that this build can run on this processor, narrowest first.
std::vector<std::string> simdNames();

} // namespace ferretsim

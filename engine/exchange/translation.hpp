// What the translations have in common.
#pragma once

#include "exchange/written.hpp"
#include "level/text/foreign_model.hpp"
#include "level/text/xml_file.hpp"

#include <unordered_map>

namespace ferretsim {

// Each is given the model's own file, and throws InputError.
Written translateUrdf(const XmlFile& xml, const ForeignModel& model, Diagnostics& diagnostics);
Written translateMjcf(const XmlFile& xml, const ForeignModel& model, Diagnostics& diagnostics);
Written translateRoblox(const XmlFile& xml, Diagnostics& diagnostics);

/// A vector of a world with Z up, in one with Y up.
constexpr Vec3 yUpFromZUp(const Vec3& v) {
    return {v.x, v.z, -v.y};
}

/// The same for the pose of a frame, which keeps its own axes.
Pose yUpFromZUp(const Pose& pose);

/// Radians.
Quat turnAbout(const Vec3& unitAxis, double angle);

/// Of a frame with these axes, which are nearly orthonormal and right-handed.
Quat turnToAxes(const Mat3& axes);

/// Gives out names of which no two are equal.
class UniqueNames {
public:
    /// The name itself, or else with _2, _3 and so on after it.
    std::string claim(const std::string& wanted);

private:
    std::unordered_map<std::string, std::size_t> lastNumbers_;
};

} // namespace ferretsim

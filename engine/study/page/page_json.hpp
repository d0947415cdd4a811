// Writing the pieces of a page's data, whose form viewer/src/data.ts describes.
#pragma once

#include "files/json_list.hpp"
#include "math/rotation.hpp"
#include "study/page/thinned.hpp"

#include <span>

namespace ferretsim::page {

/// What had to be left out.
using Notes = std::vector<std::string>;

/// JSON has no NaN or infinity, so those are null.
std::string number(double value);
std::string vector(const Vec3& v);
std::string flag(bool value);
void addPose(JsonText& object, const Pose& pose);

/// A JSON string of those bytes in base64.
std::string packed(std::span<const std::byte> bytes);
std::string packed(const std::vector<float>& floats);

/// Adds `times`, and `frames` of that many floats each. One that has fewer is filled with zeros.
void addFrames(JsonText& object, std::span<const Frame> frames, std::size_t width);

} // namespace ferretsim::page

#include "study/page/page_json.hpp"

#include "support/text.hpp"

namespace ferretsim::page {

std::string number(double value) {
    return std::isfinite(value) ? numberText(value) : "null";
}

std::string vector(const Vec3& v) {
    return jsonListOf(std::array{v.x, v.y, v.z}, number);
}

std::string flag(bool value) {
    return value ? "true" : "false";
}

void addPose(JsonText& object, const Pose& pose) {
    const Quat& q = pose.rotation;
    object.add("position", vector(pose.position));
    object.add("rotation", jsonListOf(std::array{q.x, q.y, q.z, q.w}, number));
}

std::string packed(std::span<const std::byte> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text = "\"";
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::size_t count = std::min<std::size_t>(bytes.size() - start, 3);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i)
            group |= std::to_integer<std::uint32_t>(bytes[start + i]) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
    }
    return text + '"';
}

std::string packed(const std::vector<float>& floats) {
    return packed(std::as_bytes(std::span(floats)));
}

void addFrames(JsonText& object, std::span<const Frame> frames, std::size_t width) {
    std::vector<float> floats(frames.size() * width);
    for (std::size_t i = 0; i < frames.size(); ++i)
        std::ranges::copy(frames[i].floats, std::span(floats).subspan(i * width).begin());
    object.add("times", jsonListOf(frames, [](const Frame& frame) { return number(frame.time); }));
    object.add("frames", packed(floats));
}

} // namespace ferretsim::page

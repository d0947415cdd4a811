#include "exchange/translation.hpp"

#include "math/elementary.hpp"
#include "support/error_in.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim {

bool isForeignModel(std::string_view text) {
    const bool isUtf16 = text.starts_with(std::string_view("\xff\xfe<\0", 4)) ||
                         text.starts_with(std::string_view("\xfe\xff\0<", 4));
    return isUtf16 || trimmed(withoutByteOrderMark(text)).starts_with('<');
}

Json translateModel(const ForeignModel& model, Diagnostics& diagnostics) {
    if (model.text.starts_with("<roblox!"))
        throw errorIn(model.file,
                      "this is one of Roblox's binary files; in Studio, use Save to File As and choose "
                      "the XML type, which is .rbxmx for a model and .rbxlx for a place");
    const XmlFile xml(model.text, model.file);
    const std::string_view kind = xml.root().name();
    if (kind != "robot" && kind != "mujoco" && kind != "roblox")
        xml.refuse(xml.root(),
                   "expected <robot> for URDF, <mujoco> for MJCF or <roblox> as the outermost element");
    if (kind != "robot" && model.options != ImportOptions{})
        xml.refuse(xml.root(), "a fixed base, self-collision and packages are options for URDF only; this "
                               "file says such things itself");
    return (kind == "robot"    ? translateUrdf(xml, model, diagnostics)
            : kind == "mujoco" ? translateMjcf(xml, model, diagnostics)
                               : translateRoblox(xml, diagnostics))
        .finish(model.file);
}

Pose yUpFromZUp(const Pose& pose) {
    constexpr double half = std::numbers::sqrt2 / 2;
    return {yUpFromZUp(pose.position), Quat{-half, 0, 0, half} * pose.rotation};
}

Quat turnAbout(const Vec3& unitAxis, double angle) {
    const Vec3 v = unitAxis * portable::sin(angle / 2);
    return {v.x, v.y, v.z, portable::cos(angle / 2)};
}

// Each row is the quaternion times four times one of its own components. The largest loses the fewest digits.
Quat turnToAxes(const Mat3& axes) {
    const auto& [x, y, z] = axes;
    const std::array<Quat, 4> rows{{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                    {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                    {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                    {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    const std::array squares{rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    return normalized(rows.at(std::ranges::max_element(squares) - squares.begin()));
}

std::string UniqueNames::claim(const std::string& wanted) {
    std::string name = wanted;
    while (!lastNumbers_.try_emplace(name, 1).second)
        name = wanted + '_' + std::to_string(++lastNumbers_[wanted]);
    return name;
}

} // namespace ferretsim

#include "exchange/mjcf/settings.hpp"

#include "math/elementary.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim::mjcf {
namespace {

void readFlags(const Element& element, Options& options) {
    const auto flag = [&](const char* name, std::initializer_list<bool*> targets) {
        for (bool* target : targets)
            element.choose(name, {"disable", "enable"}, *target);
    };
    flag("contact", {&options.contacts});
    flag("limit", {&options.limits});
    flag("equality", {&options.equalities});
    flag("frictionloss", {&options.frictionLoss});
    flag("passive", {&options.springs, &options.dampers});
    flag("spring", {&options.springs});
    flag("damper", {&options.dampers});
    flag("actuation", {&options.actuation});
    flag("clampctrl", {&options.clampsControls});
    flag("filterparent", {&options.filtersParents});
    if (element.text("constraint") == "disable")
        options.contacts = options.limits = options.equalities = options.frictionLoss = false;
}

} // namespace

double Compiler::radians(double angle) const {
    return usesDegrees ? angle / 180 * std::numbers::pi : angle;
}

// A small letter is an axis that turns along, and a capital one stays put.
Quat Compiler::turnOfEuler(const Vec3& angles) const {
    Quat turn;
    for (int i = 0; i < 3; ++i) {
        const char letter = eulerOrder[static_cast<std::size_t>(i)];
        Vec3 axis;
        axis[letter - (letter >= 'x' ? 'x' : 'X')] = 1;
        const Quat step = turnAbout(axis, radians(angles[i]));
        turn = letter >= 'x' ? turn * step : step * turn;
    }
    return turn;
}

Compiler compilerOf(const Element& root) {
    Compiler compiler;
    for (const Element& element : root.children("compiler")) {
        element.choose("angle", {"radian", "degree"}, compiler.usesDegrees);
        element.read("eulerseq", compiler.eulerOrder);
        if (compiler.eulerOrder.size() != 3 ||
            compiler.eulerOrder.find_first_not_of("xyzXYZ") != std::string_view::npos)
            element.refuse("expected three of x, y, z, X, Y and Z in eulerseq, found " +
                           inQuotes(compiler.eulerOrder));
        if (element.text("coordinate") == "global")
            element.refuse("global coordinates were dropped from MJCF; to convert the file, load and save it "
                           "in MuJoCo 2.3.3");
        element.read("assetdir", compiler.meshFolder);
        element.read("meshdir", compiler.meshFolder);
        element.read("strippath", compiler.stripsPaths);
        element.read("fitaabb", compiler.fitsBounds);
        element.choose("inertiafromgeom", {"false", "true", "auto"}, compiler.inertiaFromGeoms);
        element.read("inertiagrouprange", compiler.inertiaGroups, 2);
        element.read("boundmass", compiler.leastMass);
        element.read("boundinertia", compiler.leastInertia);
        element.read("balanceinertia", compiler.balancesInertia);
        element.read("settotalmass", compiler.totalMass);
    }
    return compiler;
}

Options optionsOf(const Element& root) {
    Options options;
    bool hasGravity = true;
    for (const Element& element : root.children("option")) {
        options.place = element.place();
        element.read("timestep", options.timestep);
        if (options.timestep <= 0)
            element.refuse("expected a timestep above 0, found " + numberText(options.timestep));
        element.read("gravity", options.gravity);
        for (const double group : element.numbers("actuatorgroupdisable"))
            options.idleActuatorGroups.insert(group);
        double density = 0;
        double viscosity = 0;
        element.read("density", density);
        element.read("viscosity", viscosity);
        if (density > 0 || viscosity > 0)
            element.warn(
                R"(the forces of the medium, from its density and viscosity, are not carried over; a level's own "fluids" follow other laws)");
        for (const Element& flags : element.children("flag")) {
            readFlags(flags, options);
            flags.choose("gravity", {"disable", "enable"}, hasGravity);
        }
    }
    if (!hasGravity)
        options.gravity = {};
    return options;
}

void Placing::read(const Element& element, const Compiler& compiler) {
    element.read("pos", position);
    if (std::ranges::count_if(std::array{"quat", "axisangle", "euler", "xyaxes", "zaxis"},
                              [&](const char* form) { return element.has(form); }) > 1)
        element.refuse("expected only one of quat, axisangle, euler, xyaxes and zaxis");
    if (std::array<double, 4> q{}; element.read("quat", q, 4))
        quaternion = quaternionOf(q, element);
    if (std::array<double, 4> a{}; element.read("axisangle", a, 4))
        otherForm = turnAbout(directionOf({a[0], a[1], a[2]}, element, "the axis of axisangle"),
                              compiler.radians(a[3]));
    if (Vec3 angles; element.read("euler", angles))
        otherForm = compiler.turnOfEuler(angles);
    if (Vec3 z; element.read("zaxis", z))
        otherForm = turnFromZ(directionOf(z, element, "zaxis"));
    if (std::array<double, 6> a{}; element.read("xyaxes", a, 6)) {
        const Vec3 x = directionOf({a[0], a[1], a[2]}, element, "the x of xyaxes");
        const Vec3 y = directionOf(across(Vec3{a[3], a[4], a[5]}, x), element,
                                   "the y of xyaxes, at right angles to its x,");
        otherForm = turnToAxes({x, y, cross(x, y)});
    }
}

Pose poseIn(const Element& element, const Compiler& compiler) {
    Placing placing;
    placing.read(element, compiler);
    return placing.pose();
}

Quat quaternionOf(std::span<const double, 4> numbers, const Element& element) {
    const Quat q{numbers[1], numbers[2], numbers[3], numbers[0]};
    if (lengthSquared(q.vector()) + q.w * q.w == 0)
        element.refuse("expected a rotation, found a quaternion of zeros");
    return normalized(q);
}

Vec3 directionOf(const Vec3& vector, const Element& element, std::string_view what) {
    if (length(vector) < 1e-14)
        element.refuse(std::string(what) + " has no length, so it gives no direction");
    return normalized(vector);
}

Quat turnFromZ(const Vec3& axis) {
    const Vec3 normal{-axis.y, axis.x, 0};
    const double sine = length(normal);
    return turnAbout(sine < 1e-10 ? Vec3{1, 0, 0} : normal / sine, portable::atan2(sine, axis.z));
}

} // namespace ferretsim::mjcf

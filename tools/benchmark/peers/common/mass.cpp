#include "common/mass.hpp"

namespace peers {

namespace {

void addPointMass(Matrix& inertia, double mass, Vec3 r) {
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            inertia[i][j] += mass * ((i == j ? dot(r, r) : 0) - r[i] * r[j]);
}

} // namespace

MassProperties scaled(MassProperties m, double factor) {
    m.mass *= factor;
    for (auto& row : m.inertia)
        for (double& value : row)
            value *= factor;
    return m;
}

MassProperties merged(const MassProperties& a, const MassProperties& b) {
    if (a.mass == 0)
        return b;
    MassProperties m{a.mass + b.mass, (a.center * a.mass + b.center * b.mass) * (1 / (a.mass + b.mass)),
                     a.inertia};
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            m.inertia[i][j] += b.inertia[i][j];
    addPointMass(m.inertia, a.mass, a.center - m.center);
    addPointMass(m.inertia, b.mass, b.center - m.center);
    return m;
}

MassProperties massProperties(const Shape& s) {
    MassProperties m{0, s.pose.p, {}};
    if (s.type == ShapeType::Hull) {
        const Vec3 apex = s.points[0];
        Vec3 moment;
        for (const Triangle& t : s.triangles) { // one tetrahedron from the apex to each face
            const auto corner = [&](int i) { return s.pose.q * (s.points[t[i]] - apex); };
            const Vec3 a = corner(0);
            const Vec3 b = corner(1);
            const Vec3 c = corner(2);
            const double volume = dot(a, cross(b, c)) / 6;
            m.mass += volume;
            moment = moment + (a + b + c) * (volume / 4);
            for (const Vec3 v : {a, b, c, a + b + c})
                addPointMass(m.inertia, volume / 20, v);
        }
        addPointMass(m.inertia, -m.mass, moment * (1 / m.mass));
        m.center = s.pose * apex + moment * (1 / m.mass);
        return m;
    }

    Vec3 second; // the integrals of x², y² and z² over the shape
    if (s.type == ShapeType::Box) {
        m.mass = 8 * s.half.x * s.half.y * s.half.z;
        second = Vec3{s.half.x * s.half.x, s.half.y * s.half.y, s.half.z * s.half.z} * (m.mass / 3);
    } else {
        const double r = s.radius;
        const double h = s.halfLength;
        const double tube = 2 * pi * r * r * h;
        const double ball = s.type == ShapeType::Cylinder ? 0 : 4 * pi * r * r * r / 3;
        m.mass = tube + ball;
        second.x = second.z = (tube / 4 + ball / 5) * r * r;
        second.y = tube * h * h / 3 + ball * (r * r / 5 + 0.75 * r * h + h * h);
    }
    addPointMass(m.inertia, second.x, s.pose.q * Vec3{1, 0, 0});
    addPointMass(m.inertia, second.y, s.pose.q * Vec3{0, 1, 0});
    addPointMass(m.inertia, second.z, s.pose.q * Vec3{0, 0, 1});
    return m;
}

} // namespace peers

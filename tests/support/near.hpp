// CHECK(value == near(wanted, tolerance)), for numbers, vectors and rotations.
#pragma once

#include "math/rotation.hpp"
#include "support/catch.hpp"

#include <iomanip>
#include <ostream>

namespace ferretsim {

inline std::ostream& operator<<(std::ostream& out, const Vec3& v) {
    return out << std::setprecision(10) << '[' << v.x << ", " << v.y << ", " << v.z << ']';
}

inline std::ostream& operator<<(std::ostream& out, const Quat& q) {
    return out << std::setprecision(10) << '[' << q.x << ", " << q.y << ", " << q.z << ", " << q.w << ']';
}

namespace testing {

inline double apart(double a, double b) {
    return abs(a - b);
}

inline double apart(const Vec3& a, const Vec3& b) {
    return length(a - b);
}

/// In radians.
inline double apart(const Quat& a, const Quat& b) {
    const Quat between = a * inverse(b);
    return 2 * std::atan2(length(between.vector()), abs(between.w));
}

template <class T>
struct Near {
    T wanted;
    double tolerance = 0;

    friend bool operator==(const T& value, const Near& near) {
        return apart(value, near.wanted) <= near.tolerance;
    }
    friend std::ostream& operator<<(std::ostream& out, const Near& near) {
        return out << std::setprecision(10) << near.wanted << " ± " << near.tolerance;
    }
};

inline Near<double> near(double wanted, double tolerance) {
    return {wanted, tolerance};
}

inline Near<Vec3> near(const Vec3& wanted, double tolerance) {
    return {wanted, tolerance};
}

inline Near<Quat> nearTurn(const Quat& wanted, double radians) {
    return {wanted, radians};
}

/// Matches a message that holds the text.
inline auto mentions(const std::string& text) {
    return Catch::Matchers::Predicate<std::string>(
        [text](const std::string& message) { return message.find(text) != std::string::npos; },
        "mentions " + text);
}

} // namespace testing
} // namespace ferretsim

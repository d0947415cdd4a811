// Elementary functions that give the same bits on every machine, as the C library's do not. They use
// only operations that IEEE 754 fixes, and are within 3 units in the last place.
#pragma once

namespace ferretsim::portable {

/// Past 10⁶ radians the error is absolute: about 10⁻¹⁶ + 10⁻³²·|x|.
double sin(double x);
double cos(double x);

double exp(double x);
double log(double x);

/// The angle of the point (x, y), from −π to π. The sign of a zero is ignored, and the origin gives 0.
[[gnu::const]] double atan2(double y, double x);

} // namespace ferretsim::portable

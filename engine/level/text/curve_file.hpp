#pragma once

#include <string>
#include <vector>

namespace ferretsim {

struct CurvePoints {
    std::vector<double> x;
    std::vector<double> y;
};

/// Two columns of a CSV file, with at least one point and x rising. Without a name, x is the first column and
/// y is the other of two. Throws InputError, which blames `file`.
CurvePoints parseCurveFile(std::string text, const std::string& file, const std::string& xName,
                           const std::string& yName);

/// Why `x` cannot follow `previous` in a curve, or nothing if it can.
std::string explainNotRising(double previous, double x);

} // namespace ferretsim

#pragma once

#include <cstdint>
#include <vector>

namespace ferretsim {

/// A function of one number, given by points.
class Curve {
public:
    enum class Interpolation : std::uint8_t {
        Linear,
        Step,  ///< each y holds from its x to the next
        Smooth ///< a cubic between each two points that stays between their values
    };

    /// There is at least one point, and x rises. Past the ends it starts again if it loops, or else the end
    /// values hold.
    Curve(std::vector<double> x, std::vector<double> y, Interpolation interpolation, bool loops);

    [[nodiscard]] double operator()(double x) const;

private:
    void findSlopes();

    std::vector<double> x_;
    std::vector<double> y_;
    std::vector<double> slopes_; ///< of a smooth one, at each point
    Interpolation interpolation_;
    bool loops_;
};

} // namespace ferretsim

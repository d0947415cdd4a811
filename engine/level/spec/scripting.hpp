// The parts of a level that are expressions, or that expressions name.
#pragma once

#include "expression/curve.hpp"
#include "level/source.hpp"
#include "level/spec/shape_spec.hpp"

namespace ferretsim {

/// Its value has been worked out, and so have all the keys that use it.
struct Parameter {
    Place place;
    std::string name;
    double value = 0;
};

/// A measure, or a control, whose name is the path that it sets. It is worked out while the level runs.
struct NamedExpression {
    Place place;
    std::string name;
    std::string text;
};

struct CurveSpec {
    Source source;
    std::string name;
    std::optional<NumberRows> points;
    std::string file;
    std::string x, y; ///< columns of the file
    Curve::Interpolation interpolate = Curve::Interpolation::Linear;
    bool loop = false;

    // checkLevel keeps these current.
    std::shared_ptr<const Curve> built;
    std::shared_ptr<const NamedFile> builtFrom; ///< null if it has points
    std::string builtWith;                      ///< the keys with which that file was read
};

} // namespace ferretsim

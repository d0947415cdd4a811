#pragma once

#include "model/model.hpp"

namespace ferretsim {

struct Level;

/// Compiles a level that has been read without errors. Throws InputError if a body's mass or
/// inertia is too large or too small to compute with.
Model compile(const Level& level);

/// The same, into a model whose storage is reused. After a throw it is fit only to compile into again.
void compile(const Level& level, Model& model);

/// The part of that which a change needs if it concernsOnlyWorld (see level/check.hpp).
void compileWorld(const Level& level, Model& model);

} // namespace ferretsim

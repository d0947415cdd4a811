// From names and patterns to bodies. A body's rank is its place in the level's order, with the copies
// of a repeat counted one by one and the soft bodies last: an index into Model::listedBodies.
#pragma once

#include "support/index.hpp"
#include "tables/path.hpp"

#include <span>

namespace ferretsim {

struct Level;
struct Selection;
struct Model;

/// The ranks, rising, of the bodies that any of the steps names. A repeat's plain name stands for all its
/// copies. Throws InputError if a step names neither a body nor a marker.
std::vector<Index> bodiesNamed(const Level& level, std::span<const PathStep> names);

/// For one step, where a marker will not do. Throws InputError if it names no body.
std::vector<Index> bodiesNamed(const Level& level, const PathStep& name);

/// The same, but it may name nothing.
std::vector<Index> bodiesMatching(const Level& level, const PathStep& name);

/// For each of the model's bodies. A proxy has its soft body's.
std::vector<Index> ranksOfBodies(const Model& model);

/// The ranks of all but the static bodies.
std::vector<Index> movingBodies(const Level& level);

/// The ranks for a table that has a row for each body.
std::vector<Index> selectedBodies(const Level& level, const Selection& selection);

/// The positions, rising, of the markers that the selection names.
std::vector<Index> selectedMarkers(const Level& level, const Selection& selection);

/// Splits "a,b*" at its commas, unless a body or a marker has that very name.
std::vector<PathStep> parseBodyList(const Level& level, std::string_view text);

/// The same as selectedBodies, for a table that no marker is in. A measure that names only markers is
/// refused.
std::vector<Index> selectedSolids(const Level& level, const Selection& selection);

} // namespace ferretsim

// How large a model's tree would be, found without making its copies.
#pragma once

#include "exchange/mjcf/source.hpp"

namespace ferretsim::mjcf {

/// The count of a <replicate>.
int copiesIn(const Element& replicate);

/// Throws InputError at the innermost element that is too large or too deep.
void refuseVastTree(const Source& source);

} // namespace ferretsim::mjcf

#pragma once

#include "level/list_types.hpp"
#include "level/record_type.hpp"

namespace ferretsim {

const RecordOf<Level>& levelType();
const ListOf<BodySpec>& bodyListType();

/// Every kind of object, the level first.
std::span<const RecordType* const> allRecordTypes();

} // namespace ferretsim

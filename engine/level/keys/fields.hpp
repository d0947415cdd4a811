#pragma once

#include "level/types/list_types.hpp"
#include "level/types/record_type.hpp"
#include "level/types/wind_list.hpp"

namespace ferretsim {

const RecordOf<Level>& levelType();
const ListOf<BodySpec>& bodyListType();
const RecordType& bodyType();
const RecordType& softBodyType();
const RecordType& zoneType();
const RecordType& jointType();
const WindList& windListType();

/// Every kind of object, the level first.
std::span<const RecordType* const> allRecordTypes();

} // namespace ferretsim

#pragma once

#include "level/types/one_or_list.hpp"

namespace ferretsim {

const RecordOf<Level>& levelType();
const RecordType& includeType();
const RecordType& repeatType();
const RecordType& materialPairType();
const RecordType& markerType();
const RecordType& bodyType();
const RecordType& softBodyType();
const RecordType& zoneType();
const RecordType& jointType();
const OneOrList<WindSpec>& windListType();
const OneOrList<FluidSpec>& fluidListType();

/// Every kind of object, the level first.
std::span<const RecordType* const> allRecordTypes();

} // namespace ferretsim

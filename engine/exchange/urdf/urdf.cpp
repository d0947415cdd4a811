#include "exchange/translation.hpp"

namespace ferretsim {

Written translateUrdf(const XmlFile& xml, const ForeignModel& /*model*/, Diagnostics& /*diagnostics*/) {
    xml.refuse(xml.root(), "this format cannot be read yet");
}

} // namespace ferretsim

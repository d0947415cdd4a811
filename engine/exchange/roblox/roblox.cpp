#include "exchange/translation.hpp"

namespace ferretsim {

Written translateRoblox(const XmlFile& xml, Diagnostics& /*diagnostics*/) {
    xml.refuse(xml.root(), "this format cannot be read yet");
}

} // namespace ferretsim

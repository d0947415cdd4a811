#include "files/program_version.hpp"

namespace ferretsim {

std::string_view programVersion() {
    return FERRETSIM_VERSION;
}

} // namespace ferretsim

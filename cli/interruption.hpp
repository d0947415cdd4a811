#pragma once

#include <vector>

namespace ferretsim::cli {

/// While it lives, SIGHUP, SIGINT and SIGTERM only make interrupted() true, so that files can be closed. If
/// one came, the program dies of it when this goes, which is how a shell or a batch system knows to stop too.
/// So it is declared before whatever has files to remove.
class DeferredInterruption {
public:
    DeferredInterruption();
    DeferredInterruption(const DeferredInterruption&) = delete;
    DeferredInterruption& operator=(const DeferredInterruption&) = delete;
    ~DeferredInterruption();

private:
    std::vector<int> deferred_;
};

bool interrupted();

} // namespace ferretsim::cli

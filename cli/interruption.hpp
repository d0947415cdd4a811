#pragma once

namespace ferretsim::cli {

/// From now on SIGINT and SIGTERM only make interrupted() true, so that files can be closed.
void deferInterruptions();

bool interrupted();

/// If one of those signals came, dies of it, which is how a shell or a batch system knows to stop too.
void resumeInterruption();

} // namespace ferretsim::cli

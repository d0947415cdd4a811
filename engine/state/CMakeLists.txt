target_sources(ferretsim_engine PRIVATE state.cpp)

target_sources(ferretsim_engine PRIVATE path.cpp)

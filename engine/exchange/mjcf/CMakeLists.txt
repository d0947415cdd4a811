target_sources(ferretsim_engine PRIVATE mjcf.cpp)

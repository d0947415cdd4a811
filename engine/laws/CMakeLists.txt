target_sources(ferretsim_engine PRIVATE surface.cpp)

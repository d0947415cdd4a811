target_sources(ferretsim_engine PRIVATE urdf.cpp)

target_sources(ferretsim_engine PRIVATE joint_building.cpp state.cpp)

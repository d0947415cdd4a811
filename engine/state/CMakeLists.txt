target_sources(ferretsim_engine PRIVATE coast.cpp joint_building.cpp state.cpp)

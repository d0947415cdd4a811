target_sources(ferretsim_engine PRIVATE checksum.cpp coast.cpp joint_building.cpp state.cpp)

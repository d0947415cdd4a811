target_sources(ferretsim_engine PRIVATE controller.cpp driven_poses.cpp parameters.cpp script_expressions.cpp)

target_sources(ferretsim_engine PRIVATE simulation.cpp stepper.cpp touches.cpp)

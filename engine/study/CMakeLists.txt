target_sources(ferretsim_engine PRIVATE check.cpp recorder.cpp run.cpp)

target_sources(ferretsim_engine PRIVATE diagnostics.cpp text.cpp)

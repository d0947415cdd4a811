target_sources(ferretsim_engine PRIVATE measure_syntax.cpp path.cpp)

target_sources(ferretsim_study PRIVATE measure.cpp reducer.cpp)

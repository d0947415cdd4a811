target_sources(ferretsim_engine PRIVATE elementary.cpp)

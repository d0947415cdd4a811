target_sources(ferretsim_engine PRIVATE diagnostics.cpp read_file.cpp text.cpp workers.cpp)

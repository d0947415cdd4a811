target_sources(ferretsim_engine PRIVATE diagnostics.cpp read_file.cpp saved_text.cpp text.cpp workers.cpp)

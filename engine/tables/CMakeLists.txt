target_sources(ferretsim_engine PRIVATE csv/cells.cpp csv/reader.cpp path.cpp)

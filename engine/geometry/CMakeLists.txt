target_sources(ferretsim_engine PRIVATE bounds.cpp bounds_tree.cpp)

target_sources(ferretsim_engine PRIVATE broad_phase.cpp contact_finder.cpp contact_update.cpp disturb.cpp)
add_subdirectory(narrow)

target_sources(ferretsim_engine PRIVATE broad_phase.cpp contact_finder.cpp contact_update.cpp disturb.cpp
                                        reach.cpp)
add_subdirectory(narrow)

target_sources(ferretsim_engine PRIVATE broad_phase.cpp contact_finder.cpp contact_update.cpp disturb.cpp
                                        piece_pairs.cpp reach.cpp)
add_subdirectory(narrow)
add_subdirectory(concave)

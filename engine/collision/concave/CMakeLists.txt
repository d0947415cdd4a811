target_sources(ferretsim_engine PRIVATE descent.cpp piece_contact.cpp placed_piece.cpp)

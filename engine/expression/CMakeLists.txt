target_sources(ferretsim_engine PRIVATE arithmetic.cpp curve.cpp formula.cpp parser.cpp term.cpp)

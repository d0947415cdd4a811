target_sources(ferretsim_study PRIVATE measure.cpp measure_plan.cpp measure_request.cpp onset.cpp reducer.cpp
                                       watch.cpp)

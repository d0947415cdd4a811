target_sources(ferretsim_engine PRIVATE air_load.cpp exposure.cpp scope.cpp surface.cpp wind.cpp wind_kick.cpp zone.cpp)

target_sources(
  ferretsim_engine
  PRIVATE air_load.cpp
          bath.cpp
          drag.cpp
          exposure.cpp
          flow_kick.cpp
          fluid_region.cpp
          immersion.cpp
          scope.cpp
          soft_bath.cpp
          surface.cpp
          wind.cpp
          wind_kick.cpp
          zone.cpp)

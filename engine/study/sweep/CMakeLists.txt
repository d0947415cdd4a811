target_sources(
  ferretsim_engine
  PRIVATE blocks.cpp
          plan.cpp
          seat.cpp
          tally.cpp
          values.cpp)

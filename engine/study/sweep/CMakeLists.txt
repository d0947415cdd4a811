target_sources(
  ferretsim_engine
  PRIVATE blocks.cpp
          case_file.cpp
          merge.cpp
          plan.cpp
          seat.cpp
          tally.cpp
          values.cpp)

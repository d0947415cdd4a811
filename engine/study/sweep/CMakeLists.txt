target_sources(
  ferretsim_study
  PRIVATE blocks.cpp
          case_file.cpp
          merge.cpp
          plan.cpp
          seat.cpp
          tally.cpp
          totals.cpp
          values.cpp)

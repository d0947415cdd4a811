target_sources(
  ferretsim_engine
  PRIVATE case_runner.cpp
          check.cpp
          recorder.cpp
          run.cpp)
add_subdirectory(sweep)

target_sources(
  ferretsim_engine
  PRIVATE case_runner.cpp
          check.cpp
          diff.cpp
          diff_levels.cpp
          diff_report.cpp
          diff_rows.cpp
          diff_table.cpp
          recorder.cpp
          run.cpp)
add_subdirectory(sweep)

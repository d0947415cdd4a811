target_sources(
  ferretsim_study
  PRIVATE case_runner.cpp
          check.cpp
          diff.cpp
          diff_findings.cpp
          diff_json.cpp
          diff_levels.cpp
          diff_rows.cpp
          diff_table.cpp
          diff_text.cpp
          expectations.cpp
          explain_body.cpp
          explain_origins.cpp
          explain_pair.cpp
          junit.cpp
          level_test.cpp
          recorder.cpp
          recording.cpp
          replay.cpp
          run.cpp
          stored_tables.cpp
          test_suite.cpp)
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(ferretsim_study PRIVATE nlohmann_json::nlohmann_json)

add_subdirectory(fit)
add_subdirectory(page)
add_subdirectory(sweep)

# Lowest first, after the other files of this folder itself: each includes only those before it.
set(layers
    diff
    explain
    test
    sweep
    converge
    fit
    page)

target_sources(
  ferretsim_study
  PRIVATE animation.cpp
          case_runner.cpp
          check.cpp
          recorder.cpp
          recording.cpp
          replay.cpp
          run.cpp
          stored_tables.cpp
          converge/converge.cpp
          converge/verdict.cpp
          diff/diff.cpp
          diff/findings.cpp
          diff/json.cpp
          diff/levels.cpp
          diff/rows.cpp
          diff/table.cpp
          diff/text.cpp
          explain/body.cpp
          explain/origins.cpp
          explain/pair.cpp
          fit/fit.cpp
          fit/fitted_text.cpp
          fit/level_objective.cpp
          fit/linear_model.cpp
          fit/measured.cpp
          fit/problem.cpp
          fit/review.cpp
          fit/search.cpp
          page/page.cpp
          page/page_json.cpp
          page/run_data.cpp
          page/scene_data.cpp
          page/sweep_data.cpp
          sweep/blocks.cpp
          sweep/case_driver.cpp
          sweep/case_file.cpp
          sweep/merge.cpp
          sweep/plan.cpp
          sweep/quantiles.cpp
          sweep/summary.cpp
          sweep/tally.cpp
          sweep/totals.cpp
          sweep/values.cpp
          test/expectations.cpp
          test/junit.cpp
          test/level_test.cpp
          test/suite.cpp)

find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(ferretsim_study PRIVATE nlohmann_json::nlohmann_json)

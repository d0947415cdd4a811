find_package(CLI11 REQUIRED)

add_executable(
  ferretsim
  arguments.cpp
  check.cpp
  completion.cpp
  diff.cpp
  explain.cpp
  fit.cpp
  interruption.cpp
  level_options.cpp
  machine_options.cpp
  main.cpp
  man_page.cpp
  merge.cpp
  page_template.cpp
  pages.cpp
  progress_bar.cpp
  recording_options.cpp
  replay.cpp
  run.cpp
  run_outputs.cpp
  run_warnings.cpp
  schema.cpp
  slurm.cpp
  slurm_client.cpp
  slurm_folder.cpp
  slurm_submit.cpp
  stats.cpp
  sweep.cpp
  sweep_options.cpp
  terminal_table.cpp
  view.cpp
  test.cpp)
target_link_libraries(ferretsim PRIVATE ferretsim_study CLI11::CLI11)
set_target_properties(ferretsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD_BATCH_SIZE 0)

# CLI11 takes longer to compile than all the rest, and seldom needs to be.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)

add_subdirectory(${PROJECT_SOURCE_DIR}/viewer ${PROJECT_BINARY_DIR}/viewer)
add_dependencies(ferretsim ferretsim_page)
set(page ${PROJECT_BINARY_DIR}/viewer/page.html)
set_source_files_properties(page_template.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON OBJECT_DEPENDS ${page}
                                                         COMPILE_DEFINITIONS FERRETSIM_PAGE_FILE="${page}")

# Loading libraries is most of a short run's time, so the C++ runtime is linked in, and nothing is
# loaded that is not used.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(ferretsim PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()

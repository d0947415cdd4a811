# Lowest first, after the other files of this folder itself: each includes only those before it.
set(layers
    terminal
    output
    options
    slurm
    commands
    main)

find_package(CLI11 REQUIRED)

add_executable(ferretsim)
target_sources(
  ferretsim
  PRIVATE interruption.cpp
          main.cpp
          commands/check.cpp
          commands/converge.cpp
          commands/diff.cpp
          commands/expand.cpp
          commands/explain.cpp
          commands/fit.cpp
          commands/import.cpp
          commands/merge.cpp
          commands/replay.cpp
          commands/run.cpp
          commands/schema.cpp
          commands/sweep.cpp
          commands/test.cpp
          commands/view.cpp
          options/arguments.cpp
          options/level_options.cpp
          options/machine_options.cpp
          options/recording_options.cpp
          options/sweep_options.cpp
          output/page_template.cpp
          output/pages.cpp
          output/run_outputs.cpp
          output/run_warnings.cpp
          output/stats.cpp
          slurm/client.cpp
          slurm/folder.cpp
          slurm/slurm.cpp
          slurm/submit.cpp
          terminal/completion.cpp
          terminal/help.cpp
          terminal/man_page.cpp
          terminal/progress_bar.cpp
          terminal/table.cpp)
target_include_directories(ferretsim PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ferretsim PRIVATE ferretsim_study CLI11::CLI11)
target_compile_options(ferretsim PRIVATE $<$<CONFIG:Release>:-O2>)
set_target_properties(ferretsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD_BATCH_SIZE 0)

# CLI11 takes longer to compile than all the rest, and seldom needs to be.
set_source_files_properties(options/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)

add_subdirectory(${PROJECT_SOURCE_DIR}/viewer ${PROJECT_BINARY_DIR}/viewer)
add_dependencies(ferretsim ferretsim_page)
set(page ${PROJECT_BINARY_DIR}/viewer/page.html)
set_source_files_properties(output/page_template.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON OBJECT_DEPENDS ${page}
                                                         COMPILE_DEFINITIONS FERRETSIM_PAGE_FILE="${page}")

# Loading libraries is most of a short run's time, so the C++ runtime is linked in where the system has it
# as a static library, nothing is loaded that is not used, and there are few segments to map.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(CheckLinkerFlag)
  set(staticRuntime -static-libstdc++ -static-libgcc)
  check_linker_flag(CXX "${staticRuntime}" FERRETSIM_STATIC_RUNTIME)
  target_link_options(ferretsim PRIVATE "$<$<BOOL:${FERRETSIM_STATIC_RUNTIME}>:${staticRuntime}>" LINKER:--as-needed
                      LINKER:--gc-sections LINKER:-z,noseparate-code)
endif()

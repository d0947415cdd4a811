find_package(CLI11 REQUIRED)

add_executable(
  ferretsim
  arguments.cpp
  check.cpp
  interruption.cpp
  level_options.cpp
  machine_options.cpp
  main.cpp
  progress_bar.cpp
  recording_options.cpp
  run.cpp
  schema.cpp
  stats.cpp
  terminal_table.cpp)
target_link_libraries(ferretsim PRIVATE ferretsim::engine CLI11::CLI11)
set_target_properties(ferretsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading libraries is most of a short run's time, so none is loaded that is not used.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:--as-needed linker_has_as_needed)
if(linker_has_as_needed)
  target_link_options(ferretsim PRIVATE LINKER:--as-needed)
endif()

install(TARGETS ferretsim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/levels ${PROJECT_SOURCE_DIR}/schemas
        DESTINATION ${CMAKE_INSTALL_DATADIR}/ferretsim)

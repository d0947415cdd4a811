find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# What the project's own code needs to include any header of these folders.
add_library(ferretsim_internals INTERFACE)
target_include_directories(ferretsim_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ferretsim_internals INTERFACE fmt::fmt-header-only)

# In a file as large as a whole folder, GCC would run out of room before it had inlined the smallest helpers.
# A build of the whole library as one file is meant to be quick, and does without.
if(NOT CMAKE_UNITY_BUILD_BATCH_SIZE EQUAL 0)
  set(roomToInline $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)
endif()

# All that it takes to load a level and run it. Other projects see only the headers in include/.
add_library(ferretsim_engine STATIC)
add_library(ferretsim::engine ALIAS ferretsim_engine)
target_compile_options(ferretsim_engine PRIVATE ${roomToInline})
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:ferretsim_internals> Threads::Threads)

# The part of that which reads levels. More inlining would make it no faster, but larger and so slower to start.
add_library(ferretsim_reading OBJECT)
target_link_libraries(ferretsim_reading PRIVATE ferretsim_internals)
target_sources(ferretsim_engine PRIVATE $<TARGET_OBJECTS:ferretsim_reading>)
target_compile_options(ferretsim_reading PRIVATE $<$<CONFIG:Release>:-O2>)

# The rest of the program: tables, files and what is done with whole runs.
if(FERRETSIM_BUILD_PROGRAM)
  add_library(ferretsim_study STATIC)
  target_link_libraries(ferretsim_study PUBLIC ferretsim::engine ferretsim_internals Threads::Threads)
  target_compile_options(ferretsim_study PRIVATE $<$<CONFIG:Release>:-O2>)
endif()

# Lowest first: a folder includes only those listed before it, and tools/lint checks that.
set(layers
    support
    math
    geometry
    tables
    expression
    level
    exchange
    model
    state
    laws
    collision
    dynamics
    simulation
    gauges
    control
    api
    observe
    files
    study)
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
  # With CMAKE_UNITY_BUILD, each folder is one file, which builds several times faster.
  file(GLOB_RECURSE sources ${layer}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
  if(layer STREQUAL "api" AND NOT FERRETSIM_BUILD_PROGRAM)
    break()
  endif()
endforeach()
# A batch size of 0 makes the whole library one file: the least work from scratch, and the most after a change.
if(NOT CMAKE_UNITY_BUILD_BATCH_SIZE EQUAL 0)
  set_target_properties(ferretsim_engine ferretsim_reading PROPERTIES UNITY_BUILD_MODE GROUP)
endif()
if(FERRETSIM_BUILD_PROGRAM)
  set_target_properties(ferretsim_study PROPERTIES UNITY_BUILD_MODE GROUP)
endif()

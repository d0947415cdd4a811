find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(ferretsim_engine STATIC)
add_library(ferretsim::engine ALIAS ferretsim_engine)
target_include_directories(ferretsim_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ferretsim_engine PUBLIC fmt::fmt-header-only Threads::Threads)

# Lowest first: a folder includes only those listed before it, and tools/lint checks that.
set(layers
    support
    math
    geometry
    tables
    level
    model
    state
    laws
    collision
    dynamics
    simulation
    observe
    files
    study)
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
  file(GLOB_RECURSE sources ${layer}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
endforeach()
# With CMAKE_UNITY_BUILD, each folder is one file, which builds several times faster.
set_target_properties(ferretsim_engine PROPERTIES UNITY_BUILD_MODE GROUP)

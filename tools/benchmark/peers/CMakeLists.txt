# Each runner is built only if its engine is already installed. Nothing is downloaded.
cmake_minimum_required(VERSION 3.25)
project(ferretsim_peers LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Every file would otherwise compile the same heavy headers again.
option(CMAKE_UNITY_BUILD "Compile each target as one file" ON)
add_compile_options(-Wall -Wextra)

add_library(
  common STATIC EXCLUDE_FROM_ALL
  common/level.cpp
  common/mass.cpp
  common/output.cpp
  common/shape.cpp
  reader/bodies.cpp
  reader/job.cpp
  reader/joints.cpp
  reader/materials.cpp
  reader/reader.cpp
  reader/shapes.cpp)
set_target_properties(common PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(common PUBLIC nlohmann_json::nlohmann_json Threads::Threads)

function(add_peer name engine)
  message(STATUS "Found the peer ${name}")
  add_executable(${name}-runner ${name}/bodies.cpp ${name}/joints.cpp ${name}/world.cpp)
  target_link_libraries(${name}-runner PRIVATE common ${engine})
endfunction()

find_package(box3d CONFIG QUIET)
if(box3d_FOUND)
  add_peer(box3d box3d::box3d)
endif()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # Jolt's exported definitions follow our build type, but must match the library's.
  get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")
  endif()
  add_peer(jolt Jolt::Jolt)
  target_compile_options(jolt-runner PRIVATE -fno-rtti) # as Jolt is built by default
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(BULLET QUIET IMPORTED_TARGET bullet-float64)
endif()
if(BULLET_FOUND)
  add_peer(bullet PkgConfig::BULLET)
endif()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  execute_process(COMMAND "${Python3_EXECUTABLE}" -c "import mujoco" RESULT_VARIABLE mujoco_status OUTPUT_QUIET ERROR_QUIET)
endif()
if(Python3_FOUND AND mujoco_status EQUAL 0)
  message(STATUS "Found the peer mujoco")
  add_executable(resolve-level mujoco_runner/resolve.cpp)
  target_link_libraries(resolve-level PRIVATE common)
  file(GENERATE OUTPUT mujoco-runner
       CONTENT "#!/bin/sh
export RESOLVE_LEVEL='$<TARGET_FILE:resolve-level>'
exec '${Python3_EXECUTABLE}' '${CMAKE_CURRENT_SOURCE_DIR}/mujoco_runner' \"$@\"
"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()

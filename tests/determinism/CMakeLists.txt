# Part of the tests, and also a project of its own that tools/determinism builds with other compilers.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  project(checksums LANGUAGES CXX)
  add_subdirectory(../.. ferretsim)
endif()

add_executable(checksums checksums.cpp)
target_compile_features(checksums PRIVATE cxx_std_20)
target_link_libraries(checksums PRIVATE ferretsim::engine)

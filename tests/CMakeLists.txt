find_package(Catch2 REQUIRED)
include(Catch)

# The tests' own code is slow to compile and quick to run. The engine that they link stays optimised.
option(FERRETSIM_QUICK_TEST_BUILD "Compile each folder of tests as one unoptimised file" OFF)
if(FERRETSIM_QUICK_TEST_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  add_compile_options(-O0)
endif()

add_library(test_main STATIC support/main.cpp)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC FERRETSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_main PUBLIC Catch2::Catch2)

# Each folder of *_test.cpp files is one executable, NAME_tests.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET ${folder}_tests)
    add_executable(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE ferretsim_study test_main)
    catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: ")
  endif()
  target_sources(${folder}_tests PRIVATE ${source})
endforeach()

add_subdirectory(tools)
add_subdirectory(level)
add_subdirectory(cli)
add_subdirectory(acceptance)
add_subdirectory(determinism)
add_subdirectory(api)

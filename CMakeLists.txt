cmake_minimum_required(VERSION 3.25)
project(
  ferretsim
  VERSION 0.1.0
  DESCRIPTION "Batch physics simulator"
  LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

option(FERRETSIM_BUILD_PROGRAM "Build the program, and not just the library" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ${FERRETSIM_BUILD_PROGRAM})
endif()
# Python cannot load a module that was built with a sanitizer.
set(testsPython OFF)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(testsPython ON)
endif()
option(FERRETSIM_BUILD_PYTHON "Build the Python package" ${testsPython})
include(GNUInstallDirs)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
# The same bits on every machine: no fused multiply-add. GCC 12's vectoriser fuses in spite of
# -ffp-contract=off, so it is off too; the kernels are vectorised by hand.
add_compile_options(-ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-math-errno)

# GCC 12.2 may address an array in a loop from a base of zero, take that for a null access, and drop every call
# of the function. The scalar kernels have such loops. -fno-strict-aliasing can hide the fault, but is no cure.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-delete-null-pointer-checks>)

# GCC would clear each small struct with a string instruction, which is slow to start.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options($<$<NOT:$<CONFIG:Debug>>:-mstringop-strategy=libcall>)
endif()

# Newer optimisers raise these falsely, in the union of collision/narrow/scratch.hpp and inside {fmt}.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-maybe-uninitialized -Wno-alloc-size-larger-than)
endif()

# On arm64, GCC notes every struct that it passes differently from GCC 9, and sees a false overrun in {fmt}.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_compile_options(-Wno-psabi -Wno-array-bounds)
endif()

# The program and the Python module link the same library. Nothing may replace its functions at load time, so
# they are inlined and called as in a program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

if(FERRETSIM_BUILD_PROGRAM)
  enable_language(C) # which finding HDF5 needs
endif()

add_subdirectory(engine)
if(FERRETSIM_BUILD_PROGRAM)
  add_subdirectory(cli)
endif()
if(FERRETSIM_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND FERRETSIM_BUILD_PROGRAM)
  add_subdirectory(packaging)
endif()

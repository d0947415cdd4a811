# Lowest first, after the files of this folder itself: each includes only those before it.
set(layers
    rows
    solve
    islands
    nodes
    constraints
    soft
    pile
    linkage
    advance
    targets)

target_sources(ferretsim_engine
  PRIVATE advance/closed_form.cpp
          advance/compliance.cpp
          advance/contact_stages.cpp
          advance/exact_driver.cpp
          advance/impact_timer.cpp
          advance/impacts.cpp
          advance/island_scheduler.cpp
          advance/island_system.cpp
          advance/load_recorder.cpp
          advance/motor_braking.cpp
          advance/overlap.cpp
          advance/part_length.cpp
          advance/plan.cpp
          advance/steadiness.cpp
          advance/stride.cpp
          constraints/contact_rows.cpp
          constraints/contact_set.cpp
          constraints/curvature.cpp
          constraints/gears.cpp
          constraints/gimbals.cpp
          constraints/joint_goals.cpp
          constraints/joint_reading.cpp
          constraints/joint_rows.cpp
          constraints/joint_set.cpp
          constraints/joint_setup.cpp
          constraints/joint_trees.cpp
          islands/island.cpp
          islands/island_finder.cpp
          islands/seams.cpp
          islands/sleep.cpp
          linkage/linkage.cpp
          nodes/loads.cpp
          nodes/node_set.cpp
          pile/lock_factor.cpp
          pile/pile_clock.cpp
          pile/pile_layout.cpp
          rows/problem.cpp
          soft/box.cpp
          soft/cloth.cpp
          soft/inheritance.cpp
          soft/meeting_set.cpp
          soft/meeting_solver.cpp
          soft/nearest_features.cpp
          soft/nearest_rotation.cpp
          soft/particle_loads.cpp
          soft/patch_tree.cpp
          soft/pinning.cpp
          soft/rope.cpp
          soft/soft_collision.cpp
          soft/soft_contact.cpp
          soft/soft_island.cpp
          soft/soft_motion.cpp
          soft/soft_shape.cpp
          soft/stand_in.cpp
          soft/tethers.cpp
          solve/block_matrix.cpp
          solve/dissection.cpp
          solve/elimination.cpp
          solve/linear_step.cpp
          solve/active_set.cpp
          solve/interior_point.cpp
          solve/newton.cpp
          solve/residual.cpp
          targets/dispatch.cpp)

set(FERRETSIM_VECTOR_TARGETS "sse2;avx2;avx512;neon"
    CACHE STRING "The vector targets to build beside scalar, where the processor family has them")

# The kernels, once for each instruction set. The vector ones are optimised even in a debug build, where
# they would otherwise emit shared inline functions in that instruction set.
function(add_vector_target name bytes)
  if(NOT name STREQUAL "scalar" AND NOT name IN_LIST FERRETSIM_VECTOR_TARGETS)
    return()
  endif()
  string(TOUPPER FERRETSIM_HAS_${name} has)
  set_property(SOURCE targets/dispatch.cpp TARGET_DIRECTORY ferretsim_engine APPEND PROPERTY COMPILE_DEFINITIONS ${has})

  set(library ferretsim_kernels_${name})
  add_library(${library} OBJECT targets/membrane.cpp targets/target.cpp)
  target_include_directories(${library} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  target_compile_definitions(${library} PRIVATE FERRETSIM_VECTOR_BYTES=${bytes})
  target_compile_options(${library} PRIVATE $<$<OR:$<BOOL:${bytes}>,$<NOT:$<CONFIG:Debug>>>:-O2> ${roomToInline}
                                            ${ARGN})
  # GCC would copy and clear structs of lanes in pieces narrower than a lane, and each later load would stall.
  # The options are new in version 12, and version 16 needs only the first.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12 AND bytes GREATER 16)
    math(EXPR bits "8 * ${bytes}")
    set(wholeLanes -mmove-max=${bits})
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
      list(APPEND wholeLanes -mstore-max=${bits})
    endif()
    target_compile_options(${library} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${wholeLanes}>")
  endif()
  set_target_properties(${library} PROPERTIES UNITY_BUILD OFF)
  target_sources(ferretsim_engine PRIVATE $<TARGET_OBJECTS:${library}>)
endfunction()

add_vector_target(scalar 0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_vector_target(sse2 16)
  add_vector_target(avx2 32 -mavx2)
  add_vector_target(avx512 64 -mavx512f -mavx512dq -mavx512vl)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_vector_target(neon 16)
endif()

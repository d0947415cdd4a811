# Defines ferretsim::engine. It is a static library, so its users link Qhull too.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

find_library(QHULL_LIBRARY NAMES qhullstatic_r qhull_r)
if(NOT QHULL_LIBRARY)
  set(ferretsim_FOUND FALSE)
  set(ferretsim_NOT_FOUND_MESSAGE "It needs Qhull's reentrant library, which Debian has in libqhull-dev.")
  return()
endif()
if(NOT TARGET ferretsim::qhull)
  add_library(ferretsim::qhull UNKNOWN IMPORTED)
  set_target_properties(ferretsim::qhull PROPERTIES IMPORTED_LOCATION ${QHULL_LIBRARY})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/ferretsimTargets.cmake)

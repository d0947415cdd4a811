# Defines ferretsim::engine. It is a static library, so its users link Qhull and pugixml too.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

find_library(QHULL_LIBRARY NAMES qhullstatic_r qhull_r)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml)
if(NOT QHULL_LIBRARY OR NOT PUGIXML_LIBRARY)
  set(ferretsim_FOUND FALSE)
  set(ferretsim_NOT_FOUND_MESSAGE
      "It needs Qhull's reentrant library and pugixml, which Debian has in libqhull-dev and libpugixml-dev.")
  return()
endif()
if(NOT TARGET ferretsim::qhull)
  add_library(ferretsim::qhull UNKNOWN IMPORTED)
  set_target_properties(ferretsim::qhull PROPERTIES IMPORTED_LOCATION ${QHULL_LIBRARY})
  add_library(ferretsim::pugixml UNKNOWN IMPORTED)
  set_target_properties(ferretsim::pugixml PROPERTIES IMPORTED_LOCATION ${PUGIXML_LIBRARY})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/ferretsimTargets.cmake)

# The terms of what is linked in, from the very packages that it was built with.
include_guard()

# The arguments after the first two go to install(). For each library whose notice is not found, the list named
# `missing` gains the variable that can name it.
function(install_notices libraries missing)
  # Where other systems than Debian keep them.
  set(libcli11 cli11-devel cli11)
  set(libeigen3 eigen3-devel)
  set(libfmt fmt)
  set(libhdf5 hdf5)
  set(libpugixml pugixml)
  set(libqhull libqhull_r qhull)
  set(libstb stb_image-devel stb)
  set(nlohmann-json3 json-devel nlohmann-json)
  set(pybind11 pybind11-devel)
  set(zlib1g zlib)
  set(notFound "")
  foreach(library IN LISTS libraries)
    find_file(
      FERRETSIM_NOTICE_${library}
      NAMES copyright COPYING COPYING.txt COPYING.MPL2 LICENSE LICENSE.md LICENSE.txt LICENSE.MIT LICENSE.rst
      PATHS /usr/share/doc /usr/share/licenses
      PATH_SUFFIXES ${library} ${library}-dev ${${library}}
      NO_DEFAULT_PATH
      DOC "The file with the terms of ${library}")
    if(FERRETSIM_NOTICE_${library})
      file(REAL_PATH ${FERRETSIM_NOTICE_${library}} notice)
      install(FILES ${notice} RENAME ${library}.txt ${ARGN})
    else()
      list(APPEND notFound FERRETSIM_NOTICE_${library})
    endif()
  endforeach()
  set(${missing} ${notFound} PARENT_SCOPE)
endfunction()

# The package is laid out in python/ferretsim of the build, so that folder's parent serves as a PYTHONPATH.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin DOC "The Python to build for; the system's by default")
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 REQUIRED CONFIG)

# Debian's static Qhull cannot go into a shared object. The shared one comes first, and leaves it nothing to give.
find_library(FERRETSIM_SHARED_QHULL qhull_r REQUIRED)

# The rest of study/ needs HDF5, and these two do not.
set(recording ${PROJECT_SOURCE_DIR}/engine/study/recorder.cpp ${PROJECT_SOURCE_DIR}/engine/study/run.cpp)

Python_add_library(ferretsim_python MODULE WITH_SOABI module/module.cpp module/whole_run.cpp ${recording})
target_link_libraries(ferretsim_python PRIVATE ferretsim::engine ${FERRETSIM_SHARED_QHULL} ferretsim_internals
                                               pybind11::headers)
target_compile_definitions(ferretsim_python PRIVATE FERRETSIM_VERSION="${PROJECT_VERSION}")
target_compile_options(ferretsim_python PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_options(ferretsim_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set(package ${CMAKE_CURRENT_BINARY_DIR}/ferretsim)
set_target_properties(ferretsim_python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package}
                                                  CXX_VISIBILITY_PRESET hidden)

file(GLOB sources CONFIGURE_DEPENDS ferretsim/*.py ferretsim/*.pyi ferretsim/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

set(installed lib/python3/dist-packages/ferretsim)
install(TARGETS ferretsim_python DESTINATION ${installed} COMPONENT python)
install(FILES ${sources} DESTINATION ${installed} COMPONENT python)

# Only for a wheel. The other packages have all the notices.
include(${PROJECT_SOURCE_DIR}/packaging/notices.cmake)
install(FILES ${PROJECT_SOURCE_DIR}/packaging/copyright DESTINATION notices COMPONENT wheel EXCLUDE_FROM_ALL)
install_notices("libeigen3;libfmt;libpugixml;libstb;nlohmann-json3;pybind11" missing DESTINATION notices/licences
                COMPONENT wheel EXCLUDE_FROM_ALL)

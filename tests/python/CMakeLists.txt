# These use the module that this build has made, even those that install it with pip.
if(NOT FERRETSIM_BUILD_PYTHON)
  return()
endif()

set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python FERRETSIM=$<TARGET_FILE:ferretsim>
                FERRETSIM_BUILD=${PROJECT_BINARY_DIR} PYTHONDONTWRITEBYTECODE=1)
file(GLOB test_files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS test_files)
  cmake_path(GET file STEM name)
  add_test(NAME "python: ${name}" COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties("python: ${name}" PROPERTIES ENVIRONMENT "${environment}")
endforeach()

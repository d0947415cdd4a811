# The command line is tested from outside, with the Python libraries that its users read its files with.
set(python_modules pytest h5py jsonschema pandas xarray netCDF4 h5netcdf)

function(has_python_modules result python)
  list(JOIN python_modules ", " modules)
  execute_process(COMMAND ${python} -c "import ${modules}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(FERRETSIM_TEST_PYTHON python3 VALIDATOR has_python_modules)
if(NOT FERRETSIM_TEST_PYTHON)
  message(WARNING "The command-line tests will fail: no python3 has all of ${python_modules}")
endif()

file(GLOB test_files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS test_files)
  cmake_path(GET file STEM name)
  add_test(NAME "cli: ${name}" COMMAND ${FERRETSIM_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties("cli: ${name}" PROPERTIES ENVIRONMENT FERRETSIM=$<TARGET_FILE:ferretsim>)
  # The manual's examples import the package, where it is built.
  set_property(TEST "cli: ${name}" APPEND PROPERTY ENVIRONMENT
               "$<IF:$<BOOL:${FERRETSIM_BUILD_PYTHON}>,PYTHONPATH=${PROJECT_BINARY_DIR}/python,PYTEST_ADDOPTS=-k 'not python.md'>")
  # A cap on address space leaves no room for a sanitizer, and Slurm would only be slow.
  if(name MATCHES "^test_(limits|slurm)$")
    set_tests_properties("cli: ${name}" PROPERTIES LABELS unsanitized)
  endif()
endforeach()

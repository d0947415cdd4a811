set(name "package: the Debian package and the tarball")
add_test(NAME ${name} COMMAND ${FERRETSIM_PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})

# What links the packaged library needs its compiler and flags, such as a sanitizer's.
set(environment FERRETSIM_BUILD=${PROJECT_BINARY_DIR} CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
                PYTHONDONTWRITEBYTECODE=1)
set_tests_properties(${name} PROPERTIES LABELS package ENVIRONMENT "${environment}")

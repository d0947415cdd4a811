add_test(NAME "api: FetchContent from a git URL" COMMAND ${FERRETSIM_PYTEST} -q -p no:cacheprovider
                                                         ${CMAKE_CURRENT_SOURCE_DIR})
# It compiles the library again, so it starts first.
set_tests_properties("api: FetchContent from a git URL"
                     PROPERTIES ENVIRONMENT FERRETSIM_CHECKSUMS=$<TARGET_FILE:checksums> LABELS package COST 1000)

# Built here too, for the compiler's warnings and for clang-tidy.
add_executable(embed ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed PRIVATE ferretsim::engine)

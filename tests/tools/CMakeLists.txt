find_program(FERRETSIM_PYTEST NAMES pytest-3 pytest REQUIRED)
add_test(NAME "tools: checks and benchmark" COMMAND ${FERRETSIM_PYTEST} -q -p no:cacheprovider
                                                    ${CMAKE_CURRENT_SOURCE_DIR})

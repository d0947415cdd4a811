add_test(NAME "tools: checks and benchmark" COMMAND ${FERRETSIM_PYTEST} -q -p no:cacheprovider
                                                    ${CMAKE_CURRENT_SOURCE_DIR})

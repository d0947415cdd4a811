add_test(NAME "level: the schema validates levels" COMMAND ${FERRETSIM_PYTEST} -q -p no:cacheprovider
                                                           ${CMAKE_CURRENT_SOURCE_DIR})

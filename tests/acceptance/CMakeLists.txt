find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME "acceptance: motion, shapes and joints"
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:ferretsim>)

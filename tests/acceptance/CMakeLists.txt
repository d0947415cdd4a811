find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(group motion shapes joints stacks blows machines published everyday loads drives concave media)
  add_test(NAME "acceptance: ${group}"
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:ferretsim> ${group})
endforeach()

# It caps the memory of each run, which a sanitizer cannot work under.
add_test(NAME "acceptance: random scenes"
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/stress.py $<TARGET_FILE:ferretsim> --count 12
                 --limit 120)
set_tests_properties("acceptance: random scenes" PROPERTIES LABELS unsanitized)

# Seeds with a sliver in a valley, a contact that opens in a very short kick, and a chip that friction wedges.
foreach(seed 167 195 371)
  add_test(NAME "acceptance: hard drop ${seed}"
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/stress.py $<TARGET_FILE:ferretsim> --families drop
                   --first ${seed} --count 1 --limit 120)
  set_tests_properties("acceptance: hard drop ${seed}" PROPERTIES LABELS unsanitized)
endforeach()

# Seeds in which the load swings between the links that lie on the floor.
foreach(seed 4 7)
  add_test(NAME "acceptance: hard landing ${seed}"
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:ferretsim>
                   machines.folding_rule_lands --seed ${seed})
endforeach()

# Seeds with a twist that goes round the back of its range, and a thin link that rolls round its cone.
foreach(seed 157 197)
  add_test(NAME "acceptance: hard linkage ${seed}"
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/stress.py $<TARGET_FILE:ferretsim> --families linkage
                   --first ${seed} --count 1 --limit 120)
  set_tests_properties("acceptance: hard linkage ${seed}" PROPERTIES LABELS unsanitized)
endforeach()

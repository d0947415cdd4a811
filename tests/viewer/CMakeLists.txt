# The pages are tested in two browsers. The tests are copied to the build folder, to lie beside their packages.
find_program(NPM_EXECUTABLE npm REQUIRED)
find_program(NODE_EXECUTABLE NAMES node nodejs REQUIRED)

set(manifests ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json)
add_custom_command(
  OUTPUT packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM_EXECUTABLE} ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
          --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests}
  COMMENT "Installing the browser tests' packages"
  VERBATIM)
add_custom_target(viewer_test_packages ALL DEPENDS packages.stamp)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.mjs)
foreach(script IN LISTS scripts)
  configure_file(${script} ${script} COPYONLY)
endforeach()

add_test(NAME "viewer: chromium" COMMAND ${NODE_EXECUTABLE} all.test.mjs)
# Firefox has no WebGL without a display, even when it opens no window.
add_test(NAME "viewer: firefox" COMMAND xvfb-run --auto-servernum ${NODE_EXECUTABLE} all.test.mjs)
foreach(browser chromium firefox)
  set_tests_properties(
    "viewer: ${browser}"
    PROPERTIES ENVIRONMENT "BROWSER=${browser};FERRETSIM=$<TARGET_FILE:ferretsim>;FERRETSIM_LEVELS=${PROJECT_SOURCE_DIR}/levels"
               LABELS unsanitized COST 60)
endforeach()

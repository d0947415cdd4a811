# The pages are tested in two browsers. The tests are copied to the build folder, to lie beside their packages.
include(${PROJECT_SOURCE_DIR}/viewer/npm.cmake)
ferretsim_npm_packages("Installing the browser tests' packages")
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

# Makes page.html in the build folder. The sources are copied there, to lie beside the packages.
include(${CMAKE_CURRENT_SOURCE_DIR}/npm.cmake)
ferretsim_npm_packages("Installing the page's packages" --omit=dev)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT page.html
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src src
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs .
  COMMAND ${NODE_EXECUTABLE} bundle.mjs page.html
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/packages.stamp bundle.mjs ${sources}
  COMMENT "Bundling the page"
  VERBATIM)
add_custom_target(ferretsim_page DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/page.html)

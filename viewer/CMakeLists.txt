# Makes page.html in the build folder. The sources are copied there, to lie beside the packages.
find_program(NPM_EXECUTABLE npm REQUIRED)
find_program(NODE_EXECUTABLE NAMES node nodejs REQUIRED)

set(manifests ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json)
add_custom_command(
  OUTPUT packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM_EXECUTABLE} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund
          --no-update-notifier --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests}
  COMMENT "Installing the page's packages"
  VERBATIM)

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

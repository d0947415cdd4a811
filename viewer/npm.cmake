find_program(NPM_EXECUTABLE npm REQUIRED)
find_program(NODE_EXECUTABLE NAMES node nodejs REQUIRED)

# Makes packages.stamp by installing the calling folder's npm packages in its build folder. Further arguments go
# to `npm ci`.
function(ferretsim_npm_packages comment)
  set(manifests ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json)
  add_custom_command(
    OUTPUT packages.stamp
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
    COMMAND ${NPM_EXECUTABLE} ci ${ARGN} --ignore-scripts --prefer-offline --no-audit --no-fund
            --no-update-notifier --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
    DEPENDS ${manifests}
    COMMENT "${comment}"
    VERBATIM)
endfunction()

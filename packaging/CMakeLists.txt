# What is installed with the program, and the packages. engine/api installs the library.
set(dataFolder ${CMAKE_INSTALL_DATADIR}/ferretsim)
install(TARGETS ferretsim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/levels ${PROJECT_SOURCE_DIR}/schemas DESTINATION ${dataFolder})

install(FILES ferretsim.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ferretsim)
install(FILES ferretsim.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _ferretsim)

# The program writes its own man page.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  find_program(GZIP_EXECUTABLE gzip REQUIRED)
  add_custom_command(
    OUTPUT ferretsim.1.gz
    COMMAND ferretsim --man-page > ferretsim.1
    COMMAND ${GZIP_EXECUTABLE} -9nf ferretsim.1
    DEPENDS ferretsim
    COMMENT "Writing the man page"
    VERBATIM)
  add_custom_target(ferretsim_man_page ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/ferretsim.1.gz)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ferretsim.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
else()
  message(STATUS "No man page will be made: that needs CMAKE_CROSSCOMPILING_EMULATOR")
endif()

# The manual, laid out as in the repository so that its links work.
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md copyright TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
set(peersFolder tools/benchmark/peers)
install(FILES ${PROJECT_SOURCE_DIR}/${peersFolder}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/${peersFolder})
foreach(folder IN ITEMS levels schemas)
  file(RELATIVE_PATH target ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/ferretsim/${folder})
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/${folder} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${folder} TYPE DOC)
endforeach()

# The terms of what is linked in or embedded, from the very packages that it was built with.
set(licenceFolder ${CMAKE_INSTALL_DOCDIR}/licences)
foreach(package IN ITEMS three uplot)
  install(FILES ${PROJECT_BINARY_DIR}/viewer/node_modules/${package}/LICENSE DESTINATION ${licenceFolder}
          RENAME ${package}.txt)
endforeach()
include(notices.cmake)
set(libraries libaec libcli11 libeigen3 libfmt libhdf5 libpugixml libqhull libstb nlohmann-json3 zlib1g)
if(FERRETSIM_BUILD_PYTHON)
  list(APPEND libraries pybind11)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS python3-numpy)
endif()
install_notices("${libraries}" CPACK_FERRETSIM_MISSING_NOTICES DESTINATION ${licenceFolder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME ferretsim-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The ferretsim project")
set(CPACK_PACKAGE_DESCRIPTION
    "ferretsim reads a level written in JSON, runs its rigid bodies, joints and
soft bodies, and writes their trajectories as CSV, HDF5 or a page that plays
in a browser. It also sweeps and fits values, and compares runs. A level
gives the same bits on every machine.

The package includes example levels, the manual, a Python module, and a
static library for programs that step a level themselves, which also need
libpugixml-dev and libqhull-dev.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/require_notices.cmake
                            ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libpugixml-dev, libqhull-dev")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /build/ /node_modules/ "/\\.git(/|$)")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)

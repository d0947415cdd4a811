# CPack runs this before it packs. A package is for passing on, and the libraries' terms must go with it.
if(CPACK_FERRETSIM_MISSING_NOTICES AND CPACK_INSTALL_CMAKE_PROJECTS) # which a source package has none of
  list(JOIN CPACK_FERRETSIM_MISSING_NOTICES ", " variables)
  message(FATAL_ERROR "The terms of some libraries were not found. Name their files in these CMake variables: ${variables}")
endif()

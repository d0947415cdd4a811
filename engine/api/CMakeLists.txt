target_sources(ferretsim_engine PRIVATE batch.cpp compiled_level.cpp handler.cpp knobs.cpp world.cpp world_memory.cpp)
target_sources(ferretsim_engine PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include
                                       FILES ${PROJECT_SOURCE_DIR}/include/ferretsim/batch.hpp
                                             ${PROJECT_SOURCE_DIR}/include/ferretsim/world.hpp)
target_compile_definitions(ferretsim_engine PRIVATE FERRETSIM_VERSION="${PROJECT_VERSION}")
target_compile_features(ferretsim_engine PUBLIC cxx_std_17)
set_target_properties(ferretsim_engine PROPERTIES EXPORT_NAME engine)

# find_package(ferretsim). A project that builds this one as a part of itself does not install it.
if(PROJECT_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(ferretsimConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/ferretsim)
  install(TARGETS ferretsim_engine EXPORT ferretsimTargets ARCHIVE FILE_SET HEADERS)
  install(EXPORT ferretsimTargets NAMESPACE ferretsim:: DESTINATION ${packageFolder})
  install(FILES ferretsimConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ferretsimConfigVersion.cmake
          DESTINATION ${packageFolder})
endif()

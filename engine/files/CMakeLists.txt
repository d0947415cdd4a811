# Lowest first, after the other files of this folder itself: each includes only those before it.
set(layers
    csv
    gltf
    hdf5
    output_files
    sweep)

target_sources(
  ferretsim_study
  PRIVATE output_files.cpp
          output_reader.cpp
          pending_file.cpp
          program_version.cpp
          sweep_table.cpp
          text_output.cpp
          csv/output_reader.cpp
          csv/writer.cpp
          gltf/document.cpp
          gltf/spool.cpp
          gltf/surface.cpp
          hdf5/array.cpp
          hdf5/handle.cpp
          hdf5/heading.cpp
          hdf5/input.cpp
          hdf5/output_reader.cpp
          hdf5/scales.cpp
          hdf5/series.cpp
          hdf5/table.cpp
          hdf5/writer.cpp
          sweep/csv.cpp
          sweep/files.cpp
          sweep/hdf5_reader.cpp
          sweep/hdf5_writer.cpp
          sweep/journal.cpp)
set_source_files_properties(
  program_version.cpp TARGET_DIRECTORY ferretsim_study
  PROPERTIES COMPILE_DEFINITIONS FERRETSIM_VERSION="${PROJECT_VERSION}")

# Debian's shared HDF5 loads curl and dozens of other libraries, which takes several times longer than a
# short run. So the static one is preferred, and the libraries that it lists are loaded only if it uses them.
option(FERRETSIM_STATIC_HDF5 "Link HDF5 statically where the system has it" ON)
set(HDF5_USE_STATIC_LIBRARIES ${FERRETSIM_STATIC_HDF5})
find_package(HDF5 1.10.7 QUIET COMPONENTS C HL)
if(NOT HDF5_FOUND)
  set(HDF5_USE_STATIC_LIBRARIES OFF)
  find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
endif()
if(HDF5_LIBRARIES MATCHES "libhdf5\\.a")
  # It always uses its compressors, and loading those is a tenth of a short run. szip needs aec.
  find_library(FERRETSIM_STATIC_Z libz.a)
  find_library(FERRETSIM_STATIC_SZ libsz.a)
  find_library(FERRETSIM_STATIC_AEC libaec.a)
  if(FERRETSIM_STATIC_Z AND FERRETSIM_STATIC_SZ AND FERRETSIM_STATIC_AEC)
    list(FILTER HDF5_LIBRARIES EXCLUDE REGEX "/libs?z\\.so$")
    list(APPEND HDF5_LIBRARIES ${FERRETSIM_STATIC_SZ} ${FERRETSIM_STATIC_AEC} ${FERRETSIM_STATIC_Z})
  endif()
endif()
target_include_directories(ferretsim_study SYSTEM PRIVATE ${HDF5_INCLUDE_DIRS})
target_link_libraries(ferretsim_study PRIVATE ${HDF5_HL_LIBRARIES} ${HDF5_LIBRARIES})

target_sources(
  ferretsim_study
  PRIVATE csv_cells.cpp
          csv_output_reader.cpp
          csv_reader.cpp
          csv_writer.cpp
          hdf5.cpp
          hdf5_array.cpp
          hdf5_heading.cpp
          hdf5_input.cpp
          hdf5_reader.cpp
          hdf5_series.cpp
          hdf5_table.cpp
          hdf5_writer.cpp
          output_files.cpp
          output_reader.cpp
          pending_file.cpp
          program_version.cpp
          sweep_csv.cpp
          sweep_files.cpp
          sweep_hdf5_reader.cpp
          sweep_hdf5_writer.cpp
          sweep_journal.cpp
          sweep_table.cpp
          text_output.cpp)
set_source_files_properties(
  program_version.cpp TARGET_DIRECTORY ferretsim_study
  PROPERTIES COMPILE_DEFINITIONS FERRETSIM_VERSION="${PROJECT_VERSION}")

# Debian's shared HDF5 loads curl and dozens of other libraries, which takes several times longer than a
# short run. So the static one is preferred, and the libraries that it lists are loaded only if it uses them.
option(FERRETSIM_STATIC_HDF5 "Link HDF5 statically where the system has it" ON)
set(HDF5_USE_STATIC_LIBRARIES ${FERRETSIM_STATIC_HDF5})
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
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

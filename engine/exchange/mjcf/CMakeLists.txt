target_sources(
  ferretsim_reading
  PRIVATE actuators.cpp
          binary_files.cpp
          bodies.cpp
          contacts.cpp
          defaults.cpp
          drives.cpp
          element.cpp
          equalities.cpp
          extent.cpp
          joint_plan.cpp
          joints.cpp
          links.cpp
          masses.cpp
          materials.cpp
          meshes.cpp
          mjcf.cpp
          settings.cpp
          shapes.cpp
          source.cpp
          tidy.cpp
          touch_classes.cpp
          tree.cpp)

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(ferretsim_reading SYSTEM PRIVATE ${STB_INCLUDE_DIR})

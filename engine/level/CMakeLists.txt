# Lowest first, after the other files of this folder itself: each includes only those before it.
set(layers
    text
    spec
    types
    keys
    check
    resolve
    load
    tuner)

target_sources(
  ferretsim_reading
  PRIVATE load.cpp
          tuner.cpp
          check/check.cpp
          check/check_bodies.cpp
          check/check_curves.cpp
          check/check_fluids.cpp
          check/check_joints.cpp
          check/check_materials.cpp
          check/check_names.cpp
          check/check_shapes.cpp
          check/concave_shapes.cpp
          check/check_soft_bodies.cpp
          check/check_sound.cpp
          check/check_winds.cpp
          check/check_zones.cpp
          check/controlled_numbers.cpp
          check/idle_keys.cpp
          check/idle_material_keys.cpp
          check/joint_ends.cpp
          check/markers.cpp
          check/material_meetings.cpp
          check/shape_builder.cpp
          check/timeline.cpp
          check/timeline_joints.cpp
          check/timeline_setter.cpp
          keys/fields.cpp
          keys/reference.cpp
          keys/slot.cpp
          resolve/entries.cpp
          resolve/frame_change.cpp
          resolve/instance.cpp
          resolve/joining.cpp
          resolve/parameters.cpp
          resolve/placement.cpp
          resolve/prefab_cache.cpp
          resolve/renaming.cpp
          resolve/resolution.cpp
          resolve/resolve.cpp
          resolve/rewriting.cpp
          resolve/script_placement.cpp
          resolve/written_file.cpp
          spec/body_names.cpp
          spec/fluid_spec.cpp
          spec/joint_spec.cpp
          spec/level.cpp
          spec/materials.cpp
          spec/named_files.cpp
          spec/region.cpp
          spec/roblox.cpp
          spec/set_key.cpp
          spec/shape_spec.cpp
          spec/soft_bodies.cpp
          spec/wind.cpp
          spec/wind_scope.cpp
          text/census.cpp
          text/collada_file.cpp
          text/curve_file.cpp
          text/gltf_data.cpp
          text/gltf_file.cpp
          text/json.cpp
          text/json_parser.cpp
          text/json_syntax.cpp
          text/material_file.cpp
          text/mesh_file.cpp
          text/mesh_scene.cpp
          text/obj_file.cpp
          text/polygon.cpp
          text/stl_file.cpp
          text/xml_file.cpp
          types/basic_types.cpp
          types/body_types.cpp
          types/fluid_types.cpp
          types/golden_types.cpp
          types/joint_types.cpp
          types/list_types.cpp
          types/map_type.cpp
          types/material_types.cpp
          types/name_scope.cpp
          types/record_type.cpp
          types/shape_types.cpp
          types/soft_types.cpp
          types/timeline_types.cpp
          types/value_type.cpp)

find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(ferretsim_reading PRIVATE nlohmann_json::nlohmann_json)

# The static library, as with Qhull.
find_path(PUGIXML_INCLUDE_DIR pugixml.hpp REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
target_include_directories(ferretsim_internals SYSTEM INTERFACE ${PUGIXML_INCLUDE_DIR})
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:${PUGIXML_LIBRARY}> $<INSTALL_INTERFACE:ferretsim::pugixml>)

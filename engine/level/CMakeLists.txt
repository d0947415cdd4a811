# Lowest first, after the other files of this folder itself: each includes only those before it.
set(layers
    text
    spec
    types
    keys
    check
    load)

target_sources(
  ferretsim_engine
  PRIVATE load.cpp
          check/check.cpp
          check/check_bodies.cpp
          check/check_joints.cpp
          check/check_materials.cpp
          check/check_names.cpp
          check/check_shapes.cpp
          check/concave_shapes.cpp
          check/check_soft_bodies.cpp
          check/check_sound.cpp
          check/check_winds.cpp
          check/check_zones.cpp
          check/joint_ends.cpp
          check/markers.cpp
          check/shape_builder.cpp
          check/timeline.cpp
          check/timeline_joints.cpp
          check/timeline_setter.cpp
          keys/fields.cpp
          keys/reference.cpp
          keys/slot.cpp
          spec/body_names.cpp
          spec/joint_spec.cpp
          spec/level.cpp
          spec/materials.cpp
          spec/named_files.cpp
          spec/region.cpp
          spec/roblox.cpp
          spec/shape_spec.cpp
          spec/soft_bodies.cpp
          spec/wind.cpp
          spec/wind_scope.cpp
          text/census.cpp
          text/json.cpp
          text/json_parser.cpp
          text/json_syntax.cpp
          text/material_file.cpp
          text/mesh_file.cpp
          text/obj_file.cpp
          text/polygon.cpp
          text/stl_file.cpp
          types/basic_types.cpp
          types/body_types.cpp
          types/golden_types.cpp
          types/joint_types.cpp
          types/list_types.cpp
          types/material_types.cpp
          types/record_type.cpp
          types/shape_types.cpp
          types/soft_types.cpp
          types/timeline_types.cpp
          types/value_type.cpp
          types/wind_list.cpp)

find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

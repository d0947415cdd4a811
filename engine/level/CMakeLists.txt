find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# tinyobjloader is compiled from its header, because each shared library adds to the time that the program
# takes to start. It calls pow, but only for coordinates that obj_file.cpp reads again for itself.
find_path(TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)
file(CONFIGURE OUTPUT tiny_obj_loader.cpp CONTENT
     "#define TINYOBJLOADER_IMPLEMENTATION\n#include <tiny_obj_loader.h>\n")
add_library(ferretsim_tinyobjloader OBJECT ${CMAKE_CURRENT_BINARY_DIR}/tiny_obj_loader.cpp)
target_include_directories(ferretsim_tinyobjloader SYSTEM PUBLIC ${TINYOBJLOADER_INCLUDE_DIR})
target_compile_definitions(ferretsim_tinyobjloader PUBLIC TINYOBJLOADER_USE_DOUBLE)
set_target_properties(ferretsim_tinyobjloader PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:ferretsim_tinyobjloader>)

target_sources(
  ferretsim_engine
  PRIVATE
    basic_types.cpp
    body_names.cpp
    body_types.cpp
    census.cpp
    check.cpp
    check_bodies.cpp
    check_joints.cpp
    check_materials.cpp
    check_names.cpp
    check_shapes.cpp
    check_soft_bodies.cpp
    check_sound.cpp
    check_winds.cpp
    check_zones.cpp
    fields.cpp
    golden_types.cpp
    joint_ends.cpp
    joint_spec.cpp
    joint_types.cpp
    json.cpp
    json_parser.cpp
    json_syntax.cpp
    level.cpp
    list_types.cpp
    load.cpp
    markers.cpp
    material_file.cpp
    material_types.cpp
    materials.cpp
    mesh_file.cpp
    named_files.cpp
    obj_file.cpp
    polygon.cpp
    record_type.cpp
    reference.cpp
    region.cpp
    roblox.cpp
    shape_builder.cpp
    shape_spec.cpp
    shape_types.cpp
    slot.cpp
    soft_bodies.cpp
    soft_types.cpp
    stl_file.cpp
    timeline.cpp
    timeline_joints.cpp
    timeline_setter.cpp
    timeline_types.cpp
    value_type.cpp
    wind.cpp
    wind_list.cpp
    wind_scope.cpp)

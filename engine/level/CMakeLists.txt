find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(ferretsim_engine PRIVATE nlohmann_json::nlohmann_json)
target_sources(
  ferretsim_engine
  PRIVATE
    basic_types.cpp
    body_types.cpp
    check.cpp
    check_bodies.cpp
    check_materials.cpp
    fields.cpp
    json.cpp
    json_parser.cpp
    json_syntax.cpp
    level.cpp
    list_types.cpp
    load.cpp
    material_file.cpp
    material_types.cpp
    materials.cpp
    record_type.cpp
    reference.cpp
    roblox.cpp
    slot.cpp
    value_type.cpp)

target_sources(ferretsim_reading PRIVATE translation.cpp written.cpp)
add_subdirectory(urdf)
add_subdirectory(mjcf)
add_subdirectory(roblox)

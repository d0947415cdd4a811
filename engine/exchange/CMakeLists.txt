target_sources(ferretsim_engine PRIVATE translation.cpp written.cpp)
add_subdirectory(urdf)
add_subdirectory(mjcf)
add_subdirectory(roblox)

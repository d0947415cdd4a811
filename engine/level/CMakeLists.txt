target_sources(ferretsim_engine PRIVATE ../tables/path.cpp level.cpp materials.cpp roblox.cpp)

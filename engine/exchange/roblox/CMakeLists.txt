target_sources(ferretsim_engine PRIVATE roblox.cpp)

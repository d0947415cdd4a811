target_sources(ferretsim_engine PRIVATE constraints.cpp item.cpp parts.cpp roblox.cpp)

target_sources(ferretsim_reading PRIVATE constraints.cpp item.cpp parts.cpp roblox.cpp)

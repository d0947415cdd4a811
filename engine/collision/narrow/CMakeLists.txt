target_sources(ferretsim_engine PRIVATE box_axes.cpp boxes.cpp collide.cpp patch.cpp planes.cpp spheres.cpp)

target_sources(
  ferretsim_engine
  PRIVATE box_axes.cpp
          boxes.cpp
          collide.cpp
          convex.cpp
          convex_pairs.cpp
          depth.cpp
          distance.cpp
          facing.cpp
          outline.cpp
          patch.cpp
          planes.cpp
          nearest_axis.cpp
          spheres.cpp
          sweep.cpp)

target_sources(
  ferretsim_engine
  PRIVATE bounds.cpp
          bounds_tree.cpp
          closed_surface.cpp
          containment.cpp
          displacement.cpp
          facets.cpp
          flow_shape.cpp
          hull.cpp
          lathe.cpp
          mesh.cpp
          nearest_point.cpp
          outside.cpp
          ray.cpp
          silhouette.cpp
          solid.cpp)

# The static library, because each shared one adds to the time that the program takes to start.
find_path(QHULL_INCLUDE_DIR libqhull_r/libqhull_r.h REQUIRED)
find_library(QHULL_LIBRARY NAMES qhullstatic_r qhull_r REQUIRED)
target_sources(ferretsim_engine PRIVATE hull_triangles.cpp)
target_include_directories(ferretsim_engine SYSTEM PRIVATE ${QHULL_INCLUDE_DIR})
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:${QHULL_LIBRARY}> $<INSTALL_INTERFACE:ferretsim::qhull>)

find_package(Eigen3 REQUIRED NO_MODULE)
target_sources(ferretsim_engine PRIVATE mass.cpp)
target_link_libraries(ferretsim_engine PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
# Eigen's vector code sums in an order that depends on the instruction set.
target_compile_definitions(ferretsim_engine PRIVATE EIGEN_DONT_VECTORIZE)

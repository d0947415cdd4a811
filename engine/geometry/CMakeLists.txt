target_sources(ferretsim_engine PRIVATE bounds.cpp bounds_tree.cpp)

find_package(Eigen3 REQUIRED NO_MODULE)
target_sources(ferretsim_engine PRIVATE mass.cpp)
target_link_libraries(ferretsim_engine PRIVATE Eigen3::Eigen)
# Eigen's vector code sums in an order that depends on the instruction set.
target_compile_definitions(ferretsim_engine PRIVATE EIGEN_DONT_VECTORIZE)

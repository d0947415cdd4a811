target_sources(ferretsim_engine PRIVATE change.cpp compile.cpp compile_joints.cpp layers.cpp names.cpp order.cpp pair_table.cpp
                                        rigid_body.cpp scenario.cpp soft_body.cpp used_materials.cpp)

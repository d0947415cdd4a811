target_sources(ferretsim_engine PRIVATE collisions.cpp masses.cpp mesh_files.cpp robot.cpp urdf.cpp urdf_file.cpp)

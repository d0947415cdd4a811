target_sources(ferretsim_reading PRIVATE collisions.cpp masses.cpp mesh_files.cpp robot.cpp urdf.cpp urdf_file.cpp)

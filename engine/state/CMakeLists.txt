target_sources(ferretsim_engine PRIVATE archive.cpp checksum.cpp closed_form.cpp joint_building.cpp load_record.cpp state.cpp)

target_sources(
  ferretsim_engine
  PRIVATE bodies_table.cpp
          body_selection.cpp
          checksum.cpp
          contacts_table.cpp
          energy_table.cpp
          events_table.cpp
          joint_selection.cpp
          joints_table.cpp
          listed_touches.cpp
          measure.cpp
          particles_table.cpp
          probe.cpp
          reducer.cpp
          table.cpp
          wind_table.cpp)

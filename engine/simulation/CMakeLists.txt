target_sources(
  ferretsim_engine
  PRIVATE adjust.cpp
          blows.cpp
          capped_wind.cpp
          closed_form_steps.cpp
          events/event_finder.cpp
          events/touch_events.cpp
          events/track.cpp
          events/visit_events.cpp
          events/visits.cpp
          intervals.cpp
          kinematic.cpp
          simulation.cpp
          soft_touches.cpp
          stepper.cpp
          timeline.cpp
          touches.cpp)

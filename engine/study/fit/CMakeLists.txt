target_sources(
  ferretsim_study
  PRIVATE fitted_text.cpp
          level_objective.cpp
          linear_model.cpp
          measured.cpp
          problem.cpp
          review.cpp
          search.cpp)

target_sources(
  ferretsim_study
  PRIVATE fit.cpp
          fitted_text.cpp
          level_objective.cpp
          linear_model.cpp
          measured.cpp
          problem.cpp
          review.cpp
          search.cpp)

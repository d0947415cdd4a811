target_sources(ferretsim_study PRIVATE page.cpp page_json.cpp run_data.cpp scene_data.cpp sweep_data.cpp)

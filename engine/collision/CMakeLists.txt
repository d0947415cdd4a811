add_subdirectory(narrow)

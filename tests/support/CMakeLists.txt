add_library(jsonplug_test_main STATIC main.cpp files.cpp)
target_include_directories(jsonplug_test_main PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(jsonplug_test_main PUBLIC Catch2::Catch2 Threads::Threads)

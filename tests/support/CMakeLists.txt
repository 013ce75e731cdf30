add_library(jsonplug_test_main STATIC main.cpp files.cpp platform/${JSONPLUG_PLATFORM}.cpp)
set_source_files_properties(platform/posix.cpp PROPERTIES
    COMPILE_DEFINITIONS "JSONPLUG_EMULATOR=\"${emulator}\"")
target_include_directories(jsonplug_test_main PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(jsonplug_test_main PUBLIC Catch2::Catch2 Threads::Threads PRIVATE Boost::headers)

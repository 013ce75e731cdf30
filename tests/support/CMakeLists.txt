add_library(jsonplug_test_main STATIC main.cpp files.cpp platform/${JSONPLUG_PLATFORM}.cpp)
set_source_files_properties(platform/posix.cpp PROPERTIES
    COMPILE_DEFINITIONS "JSONPLUG_EMULATOR=\"${emulator}\"")
target_include_directories(jsonplug_test_main PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(jsonplug_test_main PUBLIC Catch2::Catch2 Threads::Threads jsonplug::core)

set_target_properties(jsonplug_test_main PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_precompile_headers(jsonplug_test_main PRIVATE
    <support/catch.hpp> <jsonplug/jsonplug.hpp> <fstream> <iostream> <map> <set> <sstream> <thread>)
# It configures Catch2 before including it.
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

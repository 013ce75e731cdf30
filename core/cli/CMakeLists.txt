find_package(CLI11 REQUIRED CONFIG)

# Shared with jsonplug-bench.
add_library(jsonplug_cli_support STATIC console.cpp documents.cpp spanning_documents.cpp)
target_include_directories(jsonplug_cli_support PUBLIC .)
target_link_libraries(jsonplug_cli_support PUBLIC jsonplug::core CLI11::CLI11)

if(JSONPLUG_BUILD_TOOLS)
    add_executable(jsonplug_cli main.cpp format.cpp list.cpp verify.cpp)
    set_target_properties(jsonplug_cli PROPERTIES OUTPUT_NAME jsonplug)
    target_link_libraries(jsonplug_cli PRIVATE jsonplug_cli_support)
    add_dependencies(jsonplug_cli jsonplug_plugins)
    # Core does the work. Not -O0: the program's copies of std::string's functions serve core too.
    target_compile_options(jsonplug_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

find_package(Boost CONFIG REQUIRED COMPONENTS json)
find_package(nlohmann_json CONFIG REQUIRED)

jsonplug_add_test(value SOURCES bridges_test.cpp patch_test.cpp value_test.cpp
    LIBRARIES jsonplug_test_everywhere Boost::json nlohmann_json::nlohmann_json)
set_source_files_properties(bridges_test.cpp PROPERTIES
    COMPILE_DEFINITIONS JSONPLUG_FROM_NLOHMANN="$<TARGET_FILE:from_nlohmann>")
add_dependencies(test_value from_nlohmann)

find_package(nlohmann_json CONFIG REQUIRED)

jsonplug_add_test(value SOURCES patch_test.cpp value_test.cpp
    LIBRARIES jsonplug_test_everywhere nlohmann_json::nlohmann_json)

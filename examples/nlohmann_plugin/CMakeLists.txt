cmake_minimum_required(VERSION 3.25)
project(jsonplug_nlohmann LANGUAGES CXX)

if(NOT TARGET jsonplug::sdk)
    find_package(jsonplug 1 REQUIRED COMPONENTS sdk)
endif()
find_package(nlohmann_json 3.11 REQUIRED)

jsonplug_add_plugin(nlohmann SOURCES plugin.cpp LIBRARIES nlohmann_json::nlohmann_json)

enable_testing()
jsonplug_add_plugin_test(nlohmann)

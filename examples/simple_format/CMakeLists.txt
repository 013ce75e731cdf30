cmake_minimum_required(VERSION 3.25)
project(jsonplug_simple LANGUAGES CXX)

if(NOT TARGET jsonplug::sdk)
    find_package(jsonplug 1 REQUIRED COMPONENTS sdk)
endif()

jsonplug_add_format(simple SOURCES plugin.cpp)

enable_testing()
jsonplug_add_plugin_test(simple)

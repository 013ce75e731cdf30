cmake_minimum_required(VERSION 3.25)
project(jsonplug_yajl LANGUAGES C)

if(NOT TARGET jsonplug::sdk)
    find_package(jsonplug 1 REQUIRED COMPONENTS sdk)
endif()
find_path(YAJL_INCLUDE_DIR yajl/yajl_parse.h REQUIRED)
find_library(YAJL_LIBRARY yajl REQUIRED)

jsonplug_add_plugin(yajl SOURCES plugin.c LIBRARIES "${YAJL_LIBRARY}")
target_include_directories(jsonplug_yajl SYSTEM PRIVATE "${YAJL_INCLUDE_DIR}")

enable_testing()
jsonplug_add_plugin_test(yajl)

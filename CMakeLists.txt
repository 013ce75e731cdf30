cmake_minimum_required(VERSION 3.25)
project(jsonplug VERSION 1.1.0 LANGUAGES C CXX
        DESCRIPTION "A C++20 serializer whose JSON backends are plugins loaded at run time")

option(JSONPLUG_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(JSONPLUG_BUILD_BENCH "Build jsonplug-bench and jsonplug::bench" ${PROJECT_IS_TOP_LEVEL})
option(JSONPLUG_BUILD_TOOLS "Build jsonplug and jsonplug-sdk" ${PROJECT_IS_TOP_LEVEL})
option(JSONPLUG_BUILD_SEARCH "Build jsonplug::search" ${PROJECT_IS_TOP_LEVEL})
option(JSONPLUG_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(JSONPLUG_UNITY "Compile each folder as one unit: faster from nothing, slower after an edit" OFF)
option(JSONPLUG_WERROR "Treat warnings as errors" OFF)
option(JSONPLUG_REQUIRE_ALL "Treat a plugin or test that is left out as an error" OFF)
set(JSONPLUG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/build_settings.cmake)

add_subdirectory(core)
add_subdirectory(sdk)
add_subdirectory(plugins)

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(examples)
endif()

if(JSONPLUG_BUILD_BENCH)
    add_subdirectory(bench)
endif()

include(cmake/default_config.cmake)
if(JSONPLUG_INSTALL)
    include(cmake/install.cmake)
endif()

if(JSONPLUG_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

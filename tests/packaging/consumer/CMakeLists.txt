# An application that gets jsonplug in the way that FROM names.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(FROM STREQUAL "git")
    include(FetchContent)
    FetchContent_Declare(jsonplug GIT_REPOSITORY "${SOURCE}" GIT_TAG main)
    FetchContent_MakeAvailable(jsonplug)
elseif(FROM STREQUAL "folder")
    add_subdirectory("${SOURCE}" _deps/jsonplug-build EXCLUDE_FROM_ALL)
else()
    find_package(jsonplug 1 REQUIRED)
endif()

# Compiled once for all programs.
add_library(main OBJECT main.cpp)
target_link_libraries(main PUBLIC jsonplug::core)

add_executable(app)
target_link_libraries(app PRIVATE main)

add_executable(static_app)
target_link_libraries(static_app PRIVATE main)
jsonplug_link_plugin(static_app ${LINKED_PLUGINS})

add_executable(bundled_app)
target_link_libraries(bundled_app PRIVATE main)
set_target_properties(bundled_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:bundle>")
if(BUNDLED_PLUGINS)
    jsonplug_bundle(bundled_app PLUGINS ${BUNDLED_PLUGINS} DESTINATION bundle)
else()
    jsonplug_bundle(bundled_app DESTINATION bundle)
endif()

set(JSONPLUG_PLUGINS "all" CACHE STRING "The plugins to build: a list of names, or all")

# jsonplug_plugin_needs(PACKAGE [find_package arguments...])
# Finds a library for the plugin of the current folder, or leaves that plugin out.
macro(jsonplug_plugin_needs package)
    find_package(${package} ${ARGN} QUIET)
    if(NOT ${package}_FOUND)
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME plugin)
        message(${JSONPLUG_LEFT_OUT}
                "jsonplug: leaving out the ${plugin} plugin: ${package} was not found")
        return()
    endif()
    # An application that links the installed plugin statically must find the library too.
    string(JOIN " " arguments ${package} ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY JSONPLUG_NEEDS "${arguments}")
endmacro()

# Each folder with a CMakeLists.txt holds the plugin of that name.
file(GLOB lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
set(known "")
set(built "")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    list(APPEND known ${name})
    if(JSONPLUG_PLUGINS STREQUAL "all" OR name IN_LIST JSONPLUG_PLUGINS)
        add_subdirectory(${name})
        if(TARGET jsonplug_${name})
            list(APPEND built ${name})
        endif()
    endif()
endforeach()

foreach(name IN LISTS JSONPLUG_PLUGINS)
    if(NOT name STREQUAL "all" AND NOT name IN_LIST known)
        message(FATAL_ERROR "JSONPLUG_PLUGINS: there is no plugin \"${name}\", only: ${known}")
    endif()
endforeach()

# Programs load the plugins and never link them, so they depend on this target instead.
add_custom_target(jsonplug_plugins)
foreach(name IN LISTS built)
    add_dependencies(jsonplug_plugins jsonplug_${name})
endforeach()
set(JSONPLUG_BUILT_PLUGINS ${built} PARENT_SCOPE)

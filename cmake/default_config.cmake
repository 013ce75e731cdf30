# Sets JSONPLUG_DEFAULT_CONFIG to the plugins.toml that is shipped: the repository's, unless that
# selects a plugin which this build has left out.

file(READ "${PROJECT_SOURCE_DIR}/plugins.toml" config)
set(backend_line "\nbackend *= *\"([^\"]*)\"")
string(REGEX MATCH "${backend_line}" line "${config}")
string(TOLOWER "${CMAKE_MATCH_1}" selected)

set(JSONPLUG_DEFAULT_CONFIG "${PROJECT_SOURCE_DIR}/plugins.toml")
if(line AND NOT selected STREQUAL "builtin" AND NOT selected IN_LIST JSONPLUG_BUILT_PLUGINS)
    set(substitute builtin)
    foreach(name IN ITEMS boost_json rapidjson simdjson native)
        if(name IN_LIST JSONPLUG_BUILT_PLUGINS)
            set(substitute ${name})
        endif()
    endforeach()
    message(STATUS "jsonplug: without ${selected}, the shipped plugins.toml selects ${substitute}")
    string(REGEX REPLACE "${backend_line}" "\nbackend = \"${substitute}\"" config "${config}")
    set(JSONPLUG_DEFAULT_CONFIG "${PROJECT_BINARY_DIR}/default_config/plugins.toml")
    file(WRITE "${JSONPLUG_DEFAULT_CONFIG}" "${config}")
endif()

# Inside another project, the build tree is the installation.
if(NOT PROJECT_IS_TOP_LEVEL)
    jsonplug_mirror_file("${JSONPLUG_DEFAULT_CONFIG}" "${JSONPLUG_PLUGIN_DIR}/plugins.toml")
    # Whatever loads core then has the plugins built too, also under EXCLUDE_FROM_ALL.
    if(NOT JSONPLUG_STATIC)
        add_dependencies(jsonplug_core jsonplug_plugins)
    endif()
endif()

set(plugins ${JSONPLUG_BUILT_PLUGINS})
list(FILTER plugins INCLUDE REGEX "^(boost_json|poco|rapidjson|simdjson)$")
if(NOT plugins)
    return()
endif()

jsonplug_add_test(plugins SOURCES reading_test.cpp writing_test.cpp LIBRARIES jsonplug::core)
add_dependencies(test_plugins jsonplug_plugins)
list(TRANSFORM plugins REPLACE ".+" "\"\\0\"")
list(JOIN plugins "," plugins)
target_compile_definitions(test_plugins PRIVATE LIBRARY_PLUGINS=${plugins}
    PLUGIN_DIR="${JSONPLUG_PLUGIN_DIR}" PLUGIN_SUFFIX="${CMAKE_SHARED_LIBRARY_SUFFIX}")

# The rest looks into the files with the build machine's own ldd and nm.
if(CMAKE_CROSSCOMPILING OR NOT JSONPLUG_IS_POSIX)
    return()
endif()
target_sources(test_plugins PRIVATE linkage_test.cpp)
target_compile_definitions(test_plugins PRIVATE CORE_FILE="$<TARGET_FILE:jsonplug::core>"
    TWIN_DIR="${CMAKE_CURRENT_BINARY_DIR}/twins")
if(TARGET jsonplug_cli)
    add_dependencies(test_plugins jsonplug_cli)
    target_compile_definitions(test_plugins PRIVATE TOOL_FILE="$<TARGET_FILE:jsonplug_cli>")
endif()

set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}/twins")
foreach(name IN ITEMS first_twin second_twin)
    jsonplug_add_plugin(${name} SOURCES twin_plugin.cpp)
    target_compile_definitions(jsonplug_${name} PRIVATE TWIN_NAME="${name}")
    add_dependencies(test_plugins jsonplug_${name})
endforeach()
set_target_properties(jsonplug_second_twin PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

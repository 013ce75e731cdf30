jsonplug_plugin_needs(RapidJSON CONFIG)
jsonplug_add_plugin(rapidjson SOURCES plugin.cpp)
# Version 1.1.0 defines no target, and spells the variable in capitals.
target_include_directories(jsonplug_rapidjson SYSTEM PRIVATE
    ${RapidJSON_INCLUDE_DIRS} ${RAPIDJSON_INCLUDE_DIRS})

jsonplug_plugin_needs(RapidJSON CONFIG)
jsonplug_add_plugin(rapidjson SOURCES plugin.cpp)
target_compile_options(jsonplug_rapidjson PRIVATE ${JSONPLUG_PARSER_OPTIONS} ${JSONPLUG_RAPIDJSON_OPTIONS})
# Version 1.1.0 defines no target, and spells the variable in capitals.
target_include_directories(jsonplug_rapidjson SYSTEM PRIVATE
    ${RapidJSON_INCLUDE_DIRS} ${RAPIDJSON_INCLUDE_DIRS})

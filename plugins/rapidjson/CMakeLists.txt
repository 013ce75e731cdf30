jsonplug_plugin_needs(RapidJSON CONFIG)
jsonplug_add_plugin(rapidjson SOURCES plugin.cpp)
target_compile_options(jsonplug_rapidjson PRIVATE ${JSONPLUG_PARSER_OPTIONS} ${JSONPLUG_RAPIDJSON_OPTIONS})
# Version 1.1.0 defines no target, spells the variable in capitals, and names the build machine's
# own folder in it even in a cross build.
find_path(JSONPLUG_RAPIDJSON_DIR rapidjson/reader.h REQUIRED
          HINTS ${RapidJSON_INCLUDE_DIRS} ${RAPIDJSON_INCLUDE_DIRS})
target_include_directories(jsonplug_rapidjson SYSTEM PRIVATE "${JSONPLUG_RAPIDJSON_DIR}")

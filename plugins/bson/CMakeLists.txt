jsonplug_plugin_needs(bson-1.0 1.23 CONFIG)
jsonplug_add_format(bson SOURCES decoder.cpp encoder.cpp plugin.cpp LIBRARIES mongo::bson_shared)
target_compile_options(jsonplug_bson PRIVATE ${JSONPLUG_PARSER_OPTIONS})

jsonplug_plugin_needs(simdjson CONFIG)
jsonplug_add_plugin(simdjson SOURCES plugin.cpp LIBRARIES simdjson::simdjson ${CMAKE_DL_LIBS})
target_compile_options(jsonplug_simdjson PRIVATE ${JSONPLUG_PARSER_OPTIONS})

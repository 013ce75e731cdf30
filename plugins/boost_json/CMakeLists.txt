jsonplug_plugin_needs(boost_json ${Boost_VERSION} EXACT CONFIG)
jsonplug_add_plugin(boost_json SOURCES plugin.cpp LIBRARIES Boost::json)
target_compile_options(jsonplug_boost_json PRIVATE ${JSONPLUG_PARSER_OPTIONS})

jsonplug_plugin_needs(boost_json ${Boost_VERSION} EXACT CONFIG)
jsonplug_add_plugin(boost_json SOURCES plugin.cpp LIBRARIES Boost::json)

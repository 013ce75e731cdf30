jsonplug_plugin_needs(Poco CONFIG COMPONENTS JSON)
jsonplug_add_plugin(poco SOURCES plugin.cpp LIBRARIES Poco::JSON)

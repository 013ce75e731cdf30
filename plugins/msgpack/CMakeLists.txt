jsonplug_add_format(msgpack SOURCES plugin.cpp)
target_compile_options(jsonplug_msgpack PRIVATE ${JSONPLUG_PARSER_OPTIONS})
target_compile_definitions(jsonplug_msgpack PRIVATE JSONPLUG_MSGPACK_VERSION="${PROJECT_VERSION}")

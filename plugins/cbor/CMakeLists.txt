jsonplug_add_format(cbor SOURCES big_numbers.cpp decoder.cpp plugin.cpp)
target_compile_options(jsonplug_cbor PRIVATE ${JSONPLUG_PARSER_OPTIONS})
set_source_files_properties(plugin.cpp PROPERTIES
    COMPILE_DEFINITIONS JSONPLUG_CBOR_VERSION="${PROJECT_VERSION}")

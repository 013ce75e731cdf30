include(TestBigEndian)
test_big_endian(is_big_endian)
if(is_big_endian)
    message(NOTICE "jsonplug: leaving out the native plugin: it needs a little-endian machine")
    return()
endif()

jsonplug_plugin_needs(hwy CONFIG)
jsonplug_plugin_needs(FastFloat CONFIG)
jsonplug_plugin_needs(dragonbox CONFIG)

jsonplug_add_plugin(native
    SOURCES plugin.cpp reading.cpp rows.cpp writing.cpp
    LIBRARIES hwy::hwy FastFloat::fast_float dragonbox::dragonbox)
target_compile_options(jsonplug_native PRIVATE ${JSONPLUG_PARSER_OPTIONS} ${JSONPLUG_VECTOR_OPTIONS})
# Highway is used for its headers. Its library would time a clock for milliseconds on loading.
target_link_options(jsonplug_native PRIVATE ${JSONPLUG_LINK_ONLY_IF_USED})
# Highway includes a source again for each target, by its path from here.
target_include_directories(jsonplug_native PRIVATE .)
target_compile_definitions(jsonplug_native PRIVATE JSONPLUG_NATIVE_VERSION="${PROJECT_VERSION}")

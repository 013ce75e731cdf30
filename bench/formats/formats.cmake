# The formats' benchmark, with a baseline for each of their usual libraries that is found.

target_sources(jsonplug_bench_cli PRIVATE formats/formats.cpp)

function(jsonplug_add_format_baseline name library)
    if(NOT TARGET ${library})
        message(${JSONPLUG_LEFT_OUT}
                "jsonplug: leaving out the ${name} baseline: its library was not found")
        return()
    endif()
    target_sources(jsonplug_bench_cli PRIVATE formats/${name}.cpp)
    target_link_libraries(jsonplug_bench_cli PRIVATE ${library})
    string(TOUPPER ${name} name)
    set_property(SOURCE formats/formats.cpp APPEND PROPERTY
        COMPILE_DEFINITIONS JSONPLUG_BASELINE_${name})
endfunction()

include("${PROJECT_SOURCE_DIR}/cmake/format_libraries.cmake")
jsonplug_add_format_baseline(libbson bson::shared)
jsonplug_add_format_baseline(libcbor PkgConfig::libcbor)
jsonplug_add_format_baseline(msgpack_cxx msgpack_cxx)

if(TARGET jsonplug_yaml)
    add_library(libyaml INTERFACE IMPORTED)
    target_include_directories(libyaml INTERFACE "${JSONPLUG_YAML_INCLUDE_DIR}")
    target_link_libraries(libyaml INTERFACE "${JSONPLUG_YAML_LIBRARY}")
    jsonplug_add_format_baseline(libyaml libyaml)
endif()
if(TARGET jsonplug_toml)
    find_package(tomlplusplus REQUIRED CONFIG)
    jsonplug_add_format_baseline(tomlplusplus tomlplusplus::tomlplusplus)
endif()

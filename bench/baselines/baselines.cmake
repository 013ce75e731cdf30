# A library has baselines where its plugin is built, and nlohmann/json where it is installed.

target_sources(jsonplug_bench_cli PRIVATE baselines/baselines.cpp)

function(jsonplug_add_baseline baseline)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    list(TRANSFORM arg_SOURCES PREPEND baselines/)
    target_sources(jsonplug_bench_cli PRIVATE ${arg_SOURCES})
    target_link_libraries(jsonplug_bench_cli PRIVATE ${arg_LIBRARIES})
    string(TOUPPER ${baseline} name)
    set_property(SOURCE baselines/baselines.cpp APPEND PROPERTY
        COMPILE_DEFINITIONS JSONPLUG_BASELINE_${name})
endfunction()

if(TARGET jsonplug_simdjson)
    find_package(simdjson REQUIRED CONFIG)
    jsonplug_add_baseline(simdjson SOURCES simdjson_dom.cpp simdjson_on_demand.cpp
                          LIBRARIES simdjson::simdjson)
endif()

if(TARGET jsonplug_rapidjson)
    find_package(RapidJSON REQUIRED CONFIG QUIET)
    jsonplug_add_baseline(rapidjson SOURCES rapidjson_writer.cpp)
    target_include_directories(jsonplug_bench_cli SYSTEM PRIVATE
        ${RapidJSON_INCLUDE_DIRS} ${RAPIDJSON_INCLUDE_DIRS})
    set_source_files_properties(baselines/rapidjson_tree.cpp baselines/rapidjson_writer.cpp
        PROPERTIES COMPILE_OPTIONS "${JSONPLUG_RAPIDJSON_OPTIONS}")
    # An unpatched 1.1.0 has an invalid template, which GCC 14 and Clang 19 no longer let pass.
    include(CheckIncludeFileCXX)
    block()
        set(CMAKE_REQUIRED_INCLUDES ${RapidJSON_INCLUDE_DIRS} ${RAPIDJSON_INCLUDE_DIRS})
        check_include_file_cxx(rapidjson/document.h JSONPLUG_RAPIDJSON_TREE_COMPILES)
    endblock()
    if(JSONPLUG_RAPIDJSON_TREE_COMPILES)
        jsonplug_add_baseline(rapidjson_tree SOURCES rapidjson_tree.cpp)
    else()
        message(NOTICE "jsonplug: leaving out the RapidJSON tree baseline: its document.h does not compile")
    endif()
endif()

if(TARGET jsonplug_boost_json)
    find_package(boost_json ${Boost_VERSION} EXACT REQUIRED CONFIG)
    jsonplug_add_baseline(boost_json SOURCES boost_json.cpp LIBRARIES Boost::json)
endif()

if(TARGET jsonplug_poco)
    find_package(Poco REQUIRED CONFIG COMPONENTS JSON)
    jsonplug_add_baseline(poco SOURCES poco.cpp LIBRARIES Poco::JSON)
endif()

find_package(nlohmann_json 3 CONFIG QUIET)
if(nlohmann_json_FOUND)
    jsonplug_add_baseline(nlohmann SOURCES nlohmann.cpp LIBRARIES nlohmann_json::nlohmann_json)
    target_sources(jsonplug_bench_cli PRIVATE micro/bridge.cpp)
    set_property(SOURCE micro/micro.cpp APPEND PROPERTY COMPILE_DEFINITIONS JSONPLUG_BENCH_BRIDGE)
else()
    message(${JSONPLUG_LEFT_OUT} "jsonplug: leaving out the nlohmann/json baseline: it is not installed")
endif()

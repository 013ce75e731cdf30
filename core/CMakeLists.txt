add_library(jsonplug_abi INTERFACE)
add_library(jsonplug::abi ALIAS jsonplug_abi)
set_target_properties(jsonplug_abi PROPERTIES EXPORT_NAME abi)
target_include_directories(jsonplug_abi INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/abi>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

find_package(tomlplusplus 3.3 REQUIRED CONFIG)
find_path(JSONPLUG_FAST_FLOAT_DIR fast_float/fast_float.h REQUIRED)

add_library(jsonplug_core SHARED
    src/binding/binder.cpp
    src/binding/binder_keys.cpp
    src/binding/binder_wrappers.cpp
    src/binding/cursor.cpp
    src/binding/expectations.cpp
    src/binding/walker.cpp
    src/config/config.cpp
    src/engine/loaded_serializer.cpp
    src/engine/plugin_backend.cpp
    src/engine/reading.cpp
    src/engine/serializer.cpp
    src/engine/shadow.cpp
    src/engine/writing.cpp
    src/error.cpp
    src/io/record_reader.cpp
    src/io/record_writer.cpp
    src/io/text_source.cpp
    src/loading/catalogue.cpp
    src/loading/load.cpp
    src/platform/libraries.cpp
    src/platform/replacement_file.cpp
    src/text/binary.cpp
    src/text/fault.cpp
    src/text/numbers.cpp
    src/text/relaxed.cpp
    src/text/strings.cpp
    src/text/syntax_errors.cpp
    src/text/text_writer.cpp
    src/text/times.cpp
    src/text/utf8.cpp
    src/text/wording.cpp
    src/types/complete.cpp
    src/types/registry.cpp
    src/types/type_builder.cpp
    src/types/type_support.cpp
    src/value/object.cpp
    src/value/schema.cpp
    src/value/value.cpp)
add_library(jsonplug::core ALIAS jsonplug_core)
set_target_properties(jsonplug_core PROPERTIES
    OUTPUT_NAME jsonplug
    EXPORT_NAME core
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(jsonplug_core PUBLIC cxx_std_20)
target_compile_definitions(jsonplug_core PRIVATE
    JSONPLUG_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
# Calls inside the library need not go through its own symbol table.
target_compile_options(jsonplug_core PRIVATE -fno-semantic-interposition)
set_source_files_properties(
    src/binding/binder.cpp src/binding/binder_keys.cpp src/binding/binder_wrappers.cpp
    src/engine/reading.cpp
    PROPERTIES COMPILE_OPTIONS "${JSONPLUG_PARSER_OPTIONS}")
target_include_directories(jsonplug_core
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src)
target_include_directories(jsonplug_core SYSTEM PRIVATE "${JSONPLUG_FAST_FLOAT_DIR}")
target_link_libraries(jsonplug_core
    PUBLIC jsonplug::abi Boost::headers
    PRIVATE tomlplusplus::tomlplusplus Threads::Threads ${CMAKE_DL_LIBS})

if(JSONPLUG_BUILD_TOOLS OR JSONPLUG_BUILD_BENCH)
    add_subdirectory(cli)
endif()

if(JSONPLUG_BUILD_SEARCH)
    add_subdirectory(search)
endif()

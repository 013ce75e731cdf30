add_library(jsonplug_abi INTERFACE)
add_library(jsonplug::abi ALIAS jsonplug_abi)
set_target_properties(jsonplug_abi PROPERTIES EXPORT_NAME abi)

target_include_directories(jsonplug_abi INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/abi>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/codec>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(NOT JSONPLUG_EXTENSIONS)
    target_compile_definitions(jsonplug_abi INTERFACE JSONPLUG_NO_EXTENSIONS)
endif()

find_package(tomlplusplus 3.3 REQUIRED CONFIG)
find_path(JSONPLUG_FAST_FLOAT_DIR fast_float/fast_float.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/platform/[a-z]+/[^/]+$")
file(GLOB system_sources CONFIGURE_DEPENDS
    src/platform/${JSONPLUG_PLATFORM}/*.cpp src/platform/${JSONPLUG_SYSTEM}/*.cpp)
add_library(jsonplug_core ${JSONPLUG_LIBRARY_TYPE} ${sources} ${system_sources})
add_library(jsonplug::core ALIAS jsonplug_core)
set_target_properties(jsonplug_core PROPERTIES
    OUTPUT_NAME jsonplug
    EXPORT_NAME core
    DEFINE_SYMBOL "${JSONPLUG_EXPORT_DEFINITION}"
    VERSION ${PROJECT_VERSION}
    SOVERSION ${JSONPLUG_SOVERSION}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
jsonplug_compile_by_folder(jsonplug_core)
target_compile_features(jsonplug_core PUBLIC cxx_std_20)
target_compile_definitions(jsonplug_core PRIVATE
    JSONPLUG_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
target_compile_options(jsonplug_core PRIVATE ${JSONPLUG_CORE_COMPILE_OPTIONS})
if(JSONPLUG_STATIC)
    target_link_options(jsonplug_core INTERFACE ${JSONPLUG_CORE_LINK_OPTIONS})
else()
    target_link_options(jsonplug_core PRIVATE ${JSONPLUG_CORE_LINK_OPTIONS})
endif()
file(GLOB parsing CONFIGURE_DEPENDS src/json/reading.cpp src/dynamic/tape_reading.cpp)
set_source_files_properties(${parsing} PROPERTIES COMPILE_OPTIONS "${JSONPLUG_PARSER_OPTIONS}")
target_include_directories(jsonplug_core
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/bridges>
    PRIVATE src src/platform/${JSONPLUG_PLATFORM})
# toml++ is compiled from its headers, so that a program needs no library for it.
target_include_directories(jsonplug_core SYSTEM PRIVATE mends "${JSONPLUG_FAST_FLOAT_DIR}"
    $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
# An application needs no Boost, but gets Boost.Describe where that is found.
target_link_libraries(jsonplug_core
    PUBLIC jsonplug::abi $<TARGET_NAME_IF_EXISTS:Boost::headers>
    PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

if(JSONPLUG_BUILD_TOOLS OR JSONPLUG_BUILD_BENCH)
    add_subdirectory(cli)
endif()

if(JSONPLUG_BUILD_SEARCH)
    add_subdirectory(search)
endif()

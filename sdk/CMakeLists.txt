add_library(jsonplug_sdk INTERFACE)
add_library(jsonplug::sdk ALIAS jsonplug_sdk)
set_target_properties(jsonplug_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(jsonplug_sdk INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(jsonplug_sdk INTERFACE jsonplug::abi)
target_compile_features(jsonplug_sdk INTERFACE cxx_std_20)

include(cmake/jsonplug_plugin.cmake)

if(JSONPLUG_BUILD_TOOLS)
    add_subdirectory(conformance)
    add_subdirectory(cli)
endif()

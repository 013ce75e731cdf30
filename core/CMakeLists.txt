add_library(jsonplug_abi INTERFACE)
add_library(jsonplug::abi ALIAS jsonplug_abi)
set_target_properties(jsonplug_abi PROPERTIES EXPORT_NAME abi)
target_include_directories(jsonplug_abi INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/abi>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

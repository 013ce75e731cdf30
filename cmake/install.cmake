# The installation. Every path in it is relative, so that it can be moved.
include(CMakePackageConfigHelpers)

set(plugin_dir "${JSONPLUG_INSTALLED_PLUGIN_DIR}")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/jsonplug")
# The build tree is a package too, so that its tools can be tried without installing.
set(built_package_dir "${PROJECT_BINARY_DIR}/lib/cmake/jsonplug")

# Libraries and tools

set(exported jsonplug_abi jsonplug_core jsonplug_sdk jsonplug_conformance jsonplug_sdk_cli
             jsonplug_search jsonplug_bench jsonplug_bench_measurement)
set(tools jsonplug_cli jsonplug_bench_cli)
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
foreach(target IN LISTS exported tools)
    if(NOT TARGET ${target})
        continue()
    endif()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "${JSONPLUG_OWN_FOLDER}/${bin_to_lib}")
    elseif(type STREQUAL "SHARED_LIBRARY")
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "${JSONPLUG_OWN_FOLDER}")
    endif()
    # Libraries from outside the system's folders must still be found.
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
    if(target IN_LIST exported)
        install(TARGETS ${target} EXPORT jsonplug)
    else()
        install(TARGETS ${target})
    endif()
endforeach()

install(DIRECTORY core/abi/ TYPE INCLUDE)
install(DIRECTORY core/bridges/ core/codec/ core/include/ sdk/include/ TYPE INCLUDE)
foreach(part IN ITEMS sdk/conformance core/search bench)
    cmake_path(GET part FILENAME name)
    if(TARGET jsonplug_${name})
        install(DIRECTORY ${part}/include/ TYPE INCLUDE)
    endif()
endforeach()
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs "${JSONPLUG_NOTICE_DIR}" TYPE DOC)

# Plugins, as files to load and as archives for jsonplug_link_plugin()

foreach(name IN LISTS JSONPLUG_BUILT_PLUGINS JSONPLUG_BUILT_FORMATS)
    set_property(TARGET jsonplug_${name} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
    set_property(TARGET jsonplug_${name}_static PROPERTY EXCLUDE_FROM_ALL OFF)
    if(name IN_LIST JSONPLUG_BUILT_FORMATS)
        install(TARGETS jsonplug_${name} LIBRARY DESTINATION "${plugin_dir}/formats")
    else()
        install(TARGETS jsonplug_${name} LIBRARY DESTINATION "${plugin_dir}")
    endif()
    install(TARGETS jsonplug_${name}_static EXPORT jsonplug_${name}
            ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/jsonplug/static")
    install(EXPORT jsonplug_${name} NAMESPACE jsonplug:: FILE targets.cmake
            DESTINATION "${package_dir}/plugins/${name}")
    export(EXPORT jsonplug_${name} NAMESPACE jsonplug::
           FILE "${built_package_dir}/plugins/${name}/targets.cmake")

    get_property(needs DIRECTORY plugins/${name} PROPERTY JSONPLUG_NEEDS)
    list(TRANSFORM needs REPLACE ".+" "find_package(\\0 REQUIRED)\n")
    file(WRITE "${built_package_dir}/plugins/${name}.cmake" ${needs}
         "include(\"\${CMAKE_CURRENT_LIST_DIR}/${name}/targets.cmake\")\n")
    install(FILES "${built_package_dir}/plugins/${name}.cmake" DESTINATION "${package_dir}/plugins")
endforeach()

# An installed config may have been edited, so installing again leaves it alone.
string(CONFIGURE [[
    cmake_path(APPEND CMAKE_INSTALL_PREFIX "@plugin_dir@" OUTPUT_VARIABLE folder)
    if(EXISTS "$ENV{DESTDIR}${folder}/plugins.toml")
        message(STATUS "Keeping: $ENV{DESTDIR}${folder}/plugins.toml")
    else()
        file(INSTALL "@JSONPLUG_DEFAULT_CONFIG@" DESTINATION "${folder}")
    endif()
]] install_config @ONLY)
install(CODE "${install_config}")

# find_package(jsonplug) and pkg-config

install(EXPORT jsonplug NAMESPACE jsonplug:: FILE jsonplug-targets.cmake
        DESTINATION "${package_dir}")
export(EXPORT jsonplug NAMESPACE jsonplug:: FILE "${built_package_dir}/jsonplug-targets.cmake")
write_basic_package_version_file("${built_package_dir}/jsonplug-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(FILES "${built_package_dir}/jsonplug-config-version.cmake" DESTINATION "${package_dir}")
foreach(file IN ITEMS cmake/package/jsonplug-config.cmake sdk/cmake/jsonplug_plugin.cmake
                      sdk/cmake/jsonplug_platform.cmake sdk/cmake/plugin.map
                      sdk/cmake/register_plugin.cpp.in cmake/package/jsonplug_bundle.cmake
                      cmake/package/copy_bundle.cmake)
    configure_file(${file} "${built_package_dir}/" COPYONLY)
    install(FILES ${file} DESTINATION "${package_dir}")
endforeach()

# Tells jsonplug_bundle() the way from the package's files to the plugins and the notices.
function(jsonplug_write_folders file package plugins notices)
    file(RELATIVE_PATH plugins "/${package}" "/${plugins}")
    file(RELATIVE_PATH notices "/${package}" "/${notices}")
    file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT [[
set_property(GLOBAL PROPERTY JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_LIST_DIR}/@plugins@")
set_property(GLOBAL PROPERTY JSONPLUG_NOTICE_DIR "${CMAKE_CURRENT_LIST_DIR}/@notices@")
]])
endfunction()
jsonplug_write_folders("${built_package_dir}/jsonplug-folders.cmake"
                       "${built_package_dir}" "${JSONPLUG_PLUGIN_DIR}" "${JSONPLUG_NOTICE_DIR}")
jsonplug_write_folders("${PROJECT_BINARY_DIR}/jsonplug-folders.cmake"
                       "${package_dir}" "${plugin_dir}" "${CMAKE_INSTALL_DOCDIR}/notices")
install(FILES "${PROJECT_BINARY_DIR}/jsonplug-folders.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
get_target_property(boost_dir Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
set(boost_flags "")
if(NOT boost_dir IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    set(boost_flags " -I${boost_dir}")
endif()
set(core_needs "")
if(JSONPLUG_STATIC)
    list(TRANSFORM CMAKE_DL_LIBS PREPEND " -l" OUTPUT_VARIABLE core_needs)
    string(APPEND core_needs " -pthread")
endif()
file(RELATIVE_PATH lib_to_plugins "/${CMAKE_INSTALL_LIBDIR}" "/${plugin_dir}")
configure_file(cmake/package/jsonplug.pc.in jsonplug.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/jsonplug.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package/cpack.cmake)
endif()

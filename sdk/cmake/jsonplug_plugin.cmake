# Building plugins, and linking them into programs.

include("${CMAKE_CURRENT_LIST_DIR}/jsonplug_platform.cmake")

# jsonplug_add_plugin(NAME SOURCES file... [LIBRARIES target...])
#
# Makes the target jsonplug_NAME: the file libjsonplug_NAME.so, .dylib or .dll, which exports only
# its entry. It goes to JSONPLUG_PLUGIN_DIR where that is set. The same code makes
# jsonplug::NAME_static.
function(jsonplug_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    if(NOT name MATCHES "^[a-z][a-z0-9_-]*$")
        message(FATAL_ERROR "jsonplug_add_plugin: the name \"${name}\" must be a lower-case "
                            "letter followed by lower-case letters, digits, _ and -")
    endif()
    if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: jsonplug_add_plugin(NAME SOURCES file... [LIBRARIES target...])")
    endif()

    set(target jsonplug_${name})
    add_library(${target} MODULE ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE jsonplug::sdk ${arg_LIBRARIES})
    set_target_properties(${target} PROPERTIES
        PREFIX "lib" SUFFIX "${CMAKE_SHARED_LIBRARY_SUFFIX}" DEBUG_POSTFIX ""
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(JSONPLUG_PLUGIN_DIR)
        # The expression keeps multi-configuration generators from adding a sub-folder.
        set_target_properties(${target} PROPERTIES
            LIBRARY_OUTPUT_DIRECTORY "$<1:${JSONPLUG_PLUGIN_DIR}>")
    endif()

    # The objects define an entry of their own name, so that several plugins fit in one program.
    # The shared file exports it under the name that core looks for.
    string(MAKE_C_IDENTIFIER jsonplug_entry_${name} entry)
    jsonplug_export_entry(${target} ${entry})

    if(APPLE)
        # There the file's own objects have the common name, so the archive is compiled anew.
        add_library(${target}_static STATIC EXCLUDE_FROM_ALL)
        foreach(setting SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
            set_property(TARGET ${target}_static PROPERTY
                ${setting} "$<TARGET_PROPERTY:${target},${setting}>")
        endforeach()
        target_compile_definitions(${target}_static PRIVATE JSONPLUG_ENTRY=${entry})
    else()
        add_library(${target}_static STATIC EXCLUDE_FROM_ALL "$<TARGET_OBJECTS:${target}>")
    endif()
    add_library(jsonplug::${name}_static ALIAS ${target}_static)
    add_dependencies(${target}_static ${target})
    target_link_libraries(${target}_static PRIVATE ${arg_LIBRARIES})
    # CMake cannot tell the language from objects, and the project may have only one of the two.
    set(language C)
    if(CMAKE_CXX_COMPILER_LOADED)
        set(language CXX)
    endif()
    set_target_properties(${target}_static PROPERTIES
        OUTPUT_NAME ${target} EXPORT_NAME ${name}_static LINKER_LANGUAGE ${language})
endfunction()

# jsonplug_add_format(NAME SOURCES file... [LIBRARIES target...])
#
# The same for the plugin of a format. It goes to the sub-folder "formats" of JSONPLUG_PLUGIN_DIR.
function(jsonplug_add_format name)
    if(JSONPLUG_PLUGIN_DIR)
        string(APPEND JSONPLUG_PLUGIN_DIR "/formats")
    endif()
    jsonplug_add_plugin(${name} ${ARGN})
    set_target_properties(jsonplug_${name} PROPERTIES JSONPLUG_IS_FORMAT ON)
endfunction()

# jsonplug_add_plugin_test(NAME)
#
# Adds the test NAME_conformance, which runs `jsonplug-sdk check` on the plugin.
function(jsonplug_add_plugin_test name)
    if(NOT TARGET jsonplug::sdk_cli)
        message(FATAL_ERROR "jsonplug_add_plugin_test needs JSONPLUG_BUILD_TOOLS=ON in jsonplug")
    endif()
    add_test(NAME ${name}_conformance
             COMMAND jsonplug::sdk_cli check "$<TARGET_FILE:jsonplug_${name}>")
endfunction()

# jsonplug_link_plugin(TARGET NAME...)
#
# Links plugins into a program or shared library. Each is then selected by its name as usual, and
# no file is loaded for it. The first is used where no config names a backend.
function(jsonplug_link_plugin target)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
        message(FATAL_ERROR "jsonplug_link_plugin: ${target} must be a program or a shared "
                            "library, or the linker would drop the plugin")
    endif()
    if(NOT ARGN)
        return()
    endif()
    foreach(name IN LISTS ARGN)
        # An installed plugin is imported only now, since that needs its JSON library.
        if(NOT TARGET jsonplug::${name}_static)
            include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugins/${name}.cmake" OPTIONAL)
        endif()
        if(NOT TARGET jsonplug::${name}_static)
            message(FATAL_ERROR "jsonplug_link_plugin: there is no plugin \"${name}\"")
        endif()
        string(MAKE_C_IDENTIFIER jsonplug_entry_${name} entry)
        set_property(TARGET ${target} APPEND PROPERTY JSONPLUG_LINKED_ENTRIES ${entry})
        # As a property, this goes with either signature of the caller's target_link_libraries.
        set_property(TARGET ${target} APPEND PROPERTY
            LINK_LIBRARIES jsonplug::${name}_static jsonplug::core)
    endforeach()

    # One file for all calls, since the order between files is the linker's to choose.
    get_property(entries TARGET ${target} PROPERTY JSONPLUG_LINKED_ENTRIES)
    list(JOIN entries ", " entries)
    get_target_property(folder ${target} BINARY_DIR)
    set(source "${folder}/jsonplug_register_${target}.cpp")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/register_plugin.cpp.in" "${source}" @ONLY)
    target_sources(${target} PRIVATE "${source}")
endfunction()

# All that the build does differently on Linux, macOS and Windows. It is installed, since plugins of
# other projects are linked in the same way.

# Sets the variables that jsonplug's own build goes by.
macro(jsonplug_set_platform_variables)
    if(WIN32)
        # The sub-folders of each platform/ folder that are compiled.
        set(JSONPLUG_PLATFORM windows)
        set(JSONPLUG_SYSTEM windows)
        # A DLL lies with the programs, and the plugins lie beside it.
        set(JSONPLUG_CORE_FOLDER bin)
        set(JSONPLUG_INSTALLED_CORE_FOLDER "${CMAKE_INSTALL_BINDIR}")
        set(JSONPLUG_EXPORT_DEFINITION JSONPLUG_BUILDING_DLL)
        set(JSONPLUG_PACKAGE_KINDS ZIP)
        add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
        # Templates make more sections than a plain object file can count.
        add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
        # GCC keeps AVX registers on a stack that it cannot align for them here.
        set(JSONPLUG_VECTOR_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
    else()
        set(JSONPLUG_PLATFORM posix)
        set(JSONPLUG_CORE_FOLDER lib)
        set(JSONPLUG_INSTALLED_CORE_FOLDER "${CMAKE_INSTALL_LIBDIR}")
        set(JSONPLUG_EXPORT_DEFINITION "")
    endif()
    if(APPLE)
        set(JSONPLUG_SYSTEM macos)
        set(JSONPLUG_PACKAGE_KINDS TGZ)
        # In a search path, the folder of the file that has it.
        set(JSONPLUG_OWN_FOLDER @loader_path)
        set(JSONPLUG_LINK_ONLY_IF_USED LINKER:-dead_strip_dylibs)
    elseif(NOT WIN32)
        set(JSONPLUG_SYSTEM linux)
        set(JSONPLUG_PACKAGE_KINDS DEB TGZ)
        set(JSONPLUG_OWN_FOLDER "$ORIGIN")
        # Calls inside core need not go through its own symbol table.
        set(JSONPLUG_CORE_COMPILE_OPTIONS -fno-semantic-interposition)
        # Core frees a thread's scratch memory when that thread ends, so it must outlast dlclose().
        set(JSONPLUG_CORE_LINK_OPTIONS LINKER:-z,nodelete)
        set(JSONPLUG_LINK_ONLY_IF_USED LINKER:--as-needed)
    endif()
    string(COMPARE EQUAL ${JSONPLUG_PLATFORM} posix JSONPLUG_IS_POSIX)
endmacro()

# Makes a plugin's file export `entry` as jsonplug_entry, and nothing else.
function(jsonplug_export_entry target entry)
    if(APPLE)
        # Not every linker there can give a symbol a second name. See jsonplug_add_plugin().
        return()
    endif()
    target_compile_definitions(${target} PRIVATE JSONPLUG_ENTRY=${entry})
    if(WIN32)
        set(exports "${CMAKE_CURRENT_BINARY_DIR}/${target}.def")
        file(CONFIGURE OUTPUT "${exports}" CONTENT "EXPORTS\n    jsonplug_entry = ${entry} DATA\n")
        target_sources(${target} PRIVATE "${exports}")
        return()
    endif()
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${exports}")
    target_link_options(${target} PRIVATE
        "LINKER:--defsym=jsonplug_entry=${entry}" "LINKER:--version-script=${exports}")
    # A sanitizer's run time comes from the program, so its symbols stay undefined here.
    get_target_property(link_options ${target} LINK_OPTIONS)
    if(NOT "${link_options} ${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize=")
        target_link_options(${target} PRIVATE "LINKER:-z,defs")
    endif()
endfunction()

# Makes a program look first in its own folder, for its libraries and for those of its plugins.
function(jsonplug_load_libraries_from_beside target)
    if(APPLE)
        message(FATAL_ERROR "jsonplug_bundle is not available on macOS. Link the plugins into the "
                            "program, with JSONPLUG_STATIC=ON and jsonplug_link_plugin()")
    elseif(NOT WIN32)
        set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH "$ORIGIN")
        set_target_properties(${target} PROPERTIES
            INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH OFF)
        # The newer kind of search path would serve only the program itself.
        target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    endif()
endfunction()

# Puts a file into the build tree so that an edit of it is not missed.
function(jsonplug_mirror_file file mirror)
    if(CMAKE_HOST_WIN32)
        # Only an administrator may make a link.
        configure_file("${file}" "${mirror}" COPYONLY)
    else()
        file(CREATE_LINK "${file}" "${mirror}" SYMBOLIC)
    endif()
endfunction()

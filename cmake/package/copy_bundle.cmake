# Fills `folder` for jsonplug_bundle(), which sets the other variables. It runs after a program is
# linked, and when it is installed.
cmake_policy(VERSION 3.25)
# Two programs may share the folder.
file(LOCK "${work}/lock")

# The program would lead to last time's copies of its libraries, and not to the present ones.
string(SHA1 record "${program} ${folder}")
if(EXISTS "${work}/${record}")
    file(READ "${work}/${record}" earlier)
    file(REMOVE ${earlier})
endif()
set(copies "")

# copy_into(FOLDER FILE...)
function(copy_into to)
    file(MAKE_DIRECTORY "${to}")
    foreach(file IN LISTS ARGN)
        cmake_path(GET file FILENAME name)
        file(REAL_PATH "${file}" from)
        file(REAL_PATH "${to}/${name}" existing)
        if(from STREQUAL existing)
            continue()
        endif()
        # A running program goes on with the old file.
        file(REMOVE "${to}/${name}")
        file(COPY_FILE "${from}" "${to}/${name}")
        # A search path of its own would hide the program's.
        if(name MATCHES "[.]so([.]|$)")
            file(RPATH_REMOVE FILE "${to}/${name}")
        endif()
        list(APPEND copies "${to}/${name}")
    endforeach()
    return(PROPAGATE copies)
endfunction()

set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
if(is_windows)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
endif()
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
# It stays behind only if it is the system's own. A newer compiler brings another.
set(cxx_run_time "lib(gcc_s|stdc[+][+])[.]so")
foreach(file IN LISTS program backends formats)
    file(GET_RUNTIME_DEPENDENCIES MODULES "${file}" DIRECTORIES ${library_dirs}
         RESOLVED_DEPENDENCIES_VAR libraries UNRESOLVED_DEPENDENCIES_VAR missing
         PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|dl|m|pthread|resolv|rt)[.]so" "^api-ms-"
         POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]" "^(/usr)?/lib[^/]*/([^/]+/)?${cxx_run_time}")
    # A cross build has neither that run time, nor the DLLs of Windows itself.
    list(FILTER missing EXCLUDE REGEX "^${cxx_run_time}")
    if(missing AND NOT is_windows)
        message(FATAL_ERROR "jsonplug_bundle: ${file} needs ${missing}, which was not found")
    endif()
    copy_into("${folder}" ${libraries})
endforeach()

if(NOT is_windows)
    # The program must not go on searching the folders of the build.
    file(RPATH_SET FILE "${program}" NEW_RPATH [[$ORIGIN]])
endif()

file(GLOB notices "${notice_dir}/*")
copy_into("${folder}/jsonplug" "${config}" ${backends})
copy_into("${folder}/jsonplug/formats" ${formats})
copy_into("${folder}/jsonplug/notices" ${notices})
file(WRITE "${work}/${record}" "${copies}")
file(LOCK "${work}/lock" RELEASE)

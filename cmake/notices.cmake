# Gathers the licences of the libraries whose code is compiled into ours, in JSONPLUG_NOTICE_DIR.
# They come from the installed packages, so that they belong to the versions in use. Boost, Poco and
# msgpack-cxx are under the Boost licence, which asks for no notice with machine code.

set(JSONPLUG_NOTICE_DIR "${PROJECT_BINARY_DIR}/notices")
configure_file(LICENSE "${JSONPLUG_NOTICE_DIR}/jsonplug.txt" COPYONLY)

# jsonplug_add_notice(LIBRARY DEBIAN_PACKAGE USER...), where each user is a target that may exist.
function(jsonplug_add_notice library package)
    set(is_used OFF)
    foreach(user IN LISTS ARGN)
        if(TARGET jsonplug_${user})
            set(is_used ON)
        endif()
    endforeach()
    if(NOT is_used)
        return()
    endif()

    # Where Debian, other distributions and vcpkg keep it.
    find_file(JSONPLUG_NOTICE_OF_${library} NAMES copyright LICENSE LICENSE.txt LICENSE-MIT
        PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH} NO_DEFAULT_PATH
        PATH_SUFFIXES share/doc/${package} share/licenses/${library} share/${library})
    if(NOT JSONPLUG_NOTICE_OF_${library})
        message(NOTICE "jsonplug: the licence of ${library} was not found. Before you ship "
                       "jsonplug, name its file in JSONPLUG_NOTICE_OF_${library}")
        return()
    endif()
    file(READ "${JSONPLUG_NOTICE_OF_${library}}" notice)
    # Debian only points to this licence, which must come with every copy.
    set(apache /usr/share/common-licenses/Apache-2.0)
    if(notice MATCHES ${apache} AND EXISTS ${apache})
        file(READ ${apache} licence)
        string(APPEND notice "${licence}")
    endif()
    file(CONFIGURE OUTPUT "${JSONPLUG_NOTICE_DIR}/${library}.txt" CONTENT "@notice@" @ONLY)
endfunction()

jsonplug_add_notice(tomlplusplus libtomlplusplus-dev core toml)
jsonplug_add_notice(fast_float libfast-float-dev core)
jsonplug_add_notice(highway libhwy-dev native)
jsonplug_add_notice(dragonbox libdragonbox-dev native)
jsonplug_add_notice(rapidjson rapidjson-dev rapidjson)
jsonplug_add_notice(simdjson libsimdjson-dev simdjson)
jsonplug_add_notice(libbson libbson-dev bson)
jsonplug_add_notice(libyaml libyaml-dev yaml)
jsonplug_add_notice(cli11 libcli11-dev cli bench_cli)
jsonplug_add_notice(nlohmann-json nlohmann-json3-dev bench_cli)

# The toolchain of `./dev.sh macos`: zig's clang and libc++ for macOS on ARM64. Nothing can be run.
cmake_path(SET build NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build")
set(libraries "${build}/macos-libraries")

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
# CMake wants each tool as one program.
set(target "-target aarch64-macos.13.3 -fno-sanitize=undefined")
foreach(tool IN ITEMS "cc ${target}" "c++ ${target}" ar ranlib)
    string(REGEX REPLACE " .*" "" name "${tool}")
    file(CONFIGURE OUTPUT "${build}/zig/tools/${name}" CONTENT
         "#!/bin/sh\nZIG_GLOBAL_CACHE_DIR='${build}/zig/cache' exec '${build}/zig/bin/zig' ${tool} \"$@\"\n")
    file(CHMOD "${build}/zig/tools/${name}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
set(CMAKE_C_COMPILER "${build}/zig/tools/cc")
set(CMAKE_CXX_COMPILER "${build}/zig/tools/c++")
set(CMAKE_AR "${build}/zig/tools/ar")
set(CMAKE_RANLIB "${build}/zig/tools/ranlib")
# zig does not know -bundle.
set(CMAKE_MODULE_LINKER_FLAGS_INIT -shared)
# Only installing would need it.
set(CMAKE_INSTALL_NAME_TOOL /bin/false)

list(APPEND CMAKE_FIND_ROOT_PATH "${libraries}/usr")
# Debian keeps some descriptions of headers in the folder of its own system.
list(APPEND CMAKE_PREFIX_PATH "${libraries}/usr" "${libraries}/usr/lib/x86_64-linux-gnu/cmake")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

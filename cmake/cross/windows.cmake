# The toolchain of `./dev.sh windows`: MinGW-w64 for x86-64, run by Wine.
cmake_path(SET libraries NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/windows-libraries")

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/wine.sh")

list(APPEND CMAKE_FIND_ROOT_PATH "${libraries}/usr")
# Debian keeps some descriptions of headers in the folder of its own system.
list(APPEND CMAKE_PREFIX_PATH "${libraries}/usr" "${libraries}/usr/lib/x86_64-linux-gnu/cmake")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

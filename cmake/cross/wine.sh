#!/usr/bin/env bash
# Runs a program of `./dev.sh windows` in a Windows of its own under build/.
set -euo pipefail
build=$(realpath "$(dirname "$0")/../../build")

export WINEPREFIX=$build/wine WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
# Without the first two, Wine offers to download .NET and a browser. The third would add to the
# user's menus, and the fourth would keep a program that has crashed waiting.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
# Where the compiler's DLLs and core's are.
export WINEPATH="/usr/lib/gcc/x86_64-w64-mingw32/12-posix;/usr/x86_64-w64-mingw32/lib;$build/windows/bin"
unset DISPLAY WAYLAND_DISPLAY

exec /usr/lib/wine/wine64 "$@"

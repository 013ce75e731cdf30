#!/usr/bin/env bash
# Sets up a Debian 12 machine, builds, and runs one job.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<'TEXT'
usage: ./dev.sh JOB [CMAKE_OPTION...]

  run        build, and run the example through every backend
  test       build, and run the tests
  clang      the same with clang
  current    the same with g++ 14 and current libraries; needs micromamba
  arm        cross-build for ARM64, and run its tests under qemu-user
  windows    cross-build for Windows, and run its tests under Wine
  lint       check all code with clang-format and clang-tidy
  asan       run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
  tsan       run the thread tests under ThreadSanitizer
  fuzz       run each fuzzer for a short seeded pass, or for SECONDS_EACH
TEXT
}

build_packages=(
    g++ cmake ninja-build ccache pkg-config git python3
    libboost1.81-dev libboost-json1.81-dev libtomlplusplus-dev libcli11-dev libfast-float-dev
    libsimdjson-dev rapidjson-dev libpoco-dev libhwy-dev libdragonbox-dev
    libmariadb-dev libssl-dev sphinxsearch mariadb-server-core openssl
    catch2 nlohmann-json3-dev libyajl-dev libbson-dev
)
test_packages=(
    clang-19 mold python3-jsonschema locales dpkg-dev file make
    libcbor-dev python3-bson python3-cbor2 python3-msgpack
)
# Installing these would remove others: any other libc++, and for msgpack-cxx our Boost.
unpacked_packages=(
    libmsgpack-cxx-dev
    libc++-19-dev libc++1-19 libc++abi-19-dev libc++abi1-19 libunwind-19-dev libunwind-19
)
sanitizer_packages=(libclang-rt-19-dev)
lint_packages=(clang-format-19 clang-tidy-22 g++-mingw-w64-x86-64-posix)
# Dragonbox and the search server are not on conda-forge, and stay Debian's.
# So does msgpack-cxx, whose package there wants an older Boost.
current_packages=(
    gcc=14 gxx=14 libboost-devel=1.91 simdjson=4 rapidjson poco=1.15 catch2=3
    tomlplusplus cli11 fast_float libhwy nlohmann_json yajl mariadb-connector-c
    libbson=1 libcbor
)
cross_packages=(cmake ninja-build ccache pkg-config dpkg-dev)
arm_packages=(
    g++-aarch64-linux-gnu qemu-user locales
    python3-jsonschema python3-bson python3-cbor2 python3-msgpack
)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
jobs=${JOBS:-$(nproc)}

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install the equivalents of these yourself: $*" >&2
        return
    fi
    local missing=() package sudo=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    if ! "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends --no-remove "${missing[@]}"; then
        echo "dev.sh removes no package. To see what stands in the way, run:" >&2
        echo "  apt-get install --simulate ${missing[*]}" >&2
        exit 1
    fi
}

# unpack FOLDER PACKAGE...
# Puts the files of Debian packages into the folder, without installing them.
unpack() {
    local root=$PWD/$1
    command -v dpkg-deb >/dev/null || return 0
    [[ $(cat "$root/wanted" 2>/dev/null) != "${*:2}" ]] || return 0
    echo "Unpacking: ${*:2}"
    rm -rf "$root"
    start_private_apt "$root/apt" "$(dpkg --print-architecture)" deb
    (cd "$root/apt" && private_apt "$PWD" "$(dpkg --print-architecture)" download "${@:2}")
    unpack_debs "$root/apt" "$root"
    rm -rf "$root/apt"
    echo "${*:2}" >"$root/wanted"
}

# set_up_tests [PACKAGE...]
set_up_tests() {
    install_missing "${build_packages[@]}" "${test_packages[@]}" "$@"
    unpack build/unpacked "${unpacked_packages[@]}"
}

# build PRESET TARGET [CMAKE_OPTION...]
build() {
    cmake --preset "$1" "${@:3}"
    cmake --build --preset "$1" -j "$jobs" --target "$2"
}

run_fuzzers() {
    local length=(-seed=1 -runs=3000) fuzzer
    [[ -z ${SECONDS_EACH:-} ]] || length=(-max_total_time="$SECONDS_EACH")
    for fuzzer in build/fuzz/tests/bin/fuzz_*; do
        echo "Fuzzing ${fuzzer##*_}"
        mkdir -p "build/fuzz/corpus/${fuzzer##*_}"
        "$fuzzer" "${length[@]}" -verbosity=0 -print_final_stats=1 -artifact_prefix=build/fuzz/ \
            "build/fuzz/corpus/${fuzzer##*_}" tests/fuzz/seeds tests/native/samples
    done
}

install_current_libraries() {
    local folder=$PWD/build/current-libraries
    [[ $(cat "$folder/wanted" 2>/dev/null) != "${current_packages[*]}" ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This job needs micromamba on PATH, to take libraries from conda-forge." >&2
        exit 2
    fi
    echo "Installing from conda-forge: ${current_packages[*]}"
    micromamba create -y -q -p "$folder" --override-channels -c conda-forge "${current_packages[@]}"
    echo "${current_packages[*]}" >"$folder/wanted"
}

# Keeps Wine running until the job ends. Otherwise it would start anew for each test.
start_wine() {
    export WINEPREFIX=$PWD/build/wine
    mkdir -p "$WINEPREFIX"
    # This ends only the Windows in that folder.
    trap '/usr/lib/wine/wineserver64 --kill' EXIT
    LC_ALL=C.UTF-8 /usr/lib/wine/wineserver64 --persistent
    cmake/cross/wine.sh wineboot >build/wine.log 2>&1
}

source cmake/cross/libraries.sh

job=${1:-}
shift || true
case $job in
run)
    install_missing "${build_packages[@]}"
    build default catalogue "$@"
    build/default/bin/catalogue examples/catalogue.json
    ;;
test)
    set_up_tests
    build default all "$@"
    ctest --preset default -j "$jobs"
    ;;
asan)
    set_up_tests "${sanitizer_packages[@]}"
    build asan all "$@"
    ctest --preset asan -j "$jobs"
    ;;
tsan)
    set_up_tests "${sanitizer_packages[@]}"
    build tsan test_threads "$@"
    ctest --preset tsan -L threads
    ;;
fuzz)
    set_up_tests "${sanitizer_packages[@]}"
    build fuzz fuzzers "$@"
    run_fuzzers
    ;;
clang | current)
    set_up_tests
    [[ $job != current ]] || install_current_libraries
    build "$job" all "$@"
    ctest --preset "$job" -j "$jobs"
    ;;
arm)
    install_missing "${cross_packages[@]}" "${arm_packages[@]}"
    fetch_arm_libraries
    build arm all "$@"
    ctest --preset arm -j "$jobs"
    ;;
windows)
    install_missing "${cross_packages[@]}" "${windows_packages[@]}"
    fetch_windows_libraries
    start_wine
    build windows all "$@"
    ctest --preset windows -j "$jobs"
    ;;
lint)
    set_up_tests "${lint_packages[@]}"
    fetch_windows_libraries
    .ci/lint
    ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac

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
  current    the same with g++ 16 and current libraries; needs micromamba
  libcxx     test core and native with clang and libc++
  standard   test core and native without the extensions of GCC and clang
  conan      make the Conan package, and test it; takes options of Conan, and needs micromamba
  arm        cross-build for ARM64, and run its tests under qemu-user
  windows    cross-build for Windows, and run its tests under Wine
  macos      cross-build for macOS on ARM64, and run nothing; needs micromamba
  lint       check all code with clang-format and clang-tidy
  asan       run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
  tsan       run the thread tests under ThreadSanitizer
  fuzz       run each fuzzer for a short seeded pass, or for SECONDS_EACH
TEXT
}

build_packages=(
    g++ cmake ninja-build ccache pkg-config git python3
    libtomlplusplus-dev libcli11-dev libfast-float-dev
    libsimdjson-dev rapidjson-dev libpoco-dev libhwy-dev libdragonbox-dev
    libmariadb-dev libssl-dev sphinxsearch mariadb-server-core openssl
    catch2 nlohmann-json3-dev libyajl-dev libbson-dev libyaml-dev
)
boost_packages=(libboost1.81-dev libboost-{json,container,system}1.81{-dev,.0})
test_packages=(
    clang-19 mold python3-jsonschema locales dpkg-dev file make
    libcbor-dev python3-bson python3-cbor2 python3-msgpack python3-yaml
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
    gcc=16 gxx=16 libboost-devel=1.91 simdjson=4 rapidjson poco=1.15 catch2=3
    tomlplusplus cli11 fast_float libhwy nlohmann_json yajl mariadb-connector-c
    libbson=1 libcbor yaml
)
cross_packages=(cmake ninja-build ccache pkg-config dpkg-dev)
arm_packages=(
    g++-aarch64-linux-gnu qemu-user locales
    python3-jsonschema python3-bson python3-cbor2 python3-msgpack python3-yaml
)
# Without the preloader, a start fails at random: whenever Linux puts the heap where Wine must be.
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64 wine64-preloader)
macos_packages=(zig=0.15)
jobs=${JOBS:-$(nproc)}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install the equivalents of these yourself: $*" >&2
        return
    fi
    local missing=() package sudo=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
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

# set_up_build [PACKAGE...]
set_up_build() {
    # Debian's usual Boost is too old, and cannot be installed beside ours.
    if is_installed libboost1.74-dev; then
        install_missing "${build_packages[@]}" "$@"
        unpack build/boost "${boost_packages[@]}"
        export CMAKE_PREFIX_PATH=$PWD/build/boost/usr${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
    else
        install_missing "${build_packages[@]}" "${boost_packages[@]}" "$@"
    fi
}

# set_up_tests [PACKAGE...]
set_up_tests() {
    set_up_build "${test_packages[@]}" "$@"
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

# install_from_conda_forge FOLDER PACKAGE...
install_from_conda_forge() {
    local folder=$PWD/$1
    [[ $(cat "$folder/wanted" 2>/dev/null) != "${*:2}" ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This job needs micromamba on PATH, to take packages from conda-forge." >&2
        exit 2
    fi
    echo "Installing from conda-forge: ${*:2}"
    micromamba create -y -q -p "$folder" --override-channels -c conda-forge "${@:2}"
    echo "${*:2}" >"$folder/wanted"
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
    set_up_build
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
clang | current | libcxx | standard)
    set_up_tests
    [[ $job != current ]] || install_from_conda_forge build/current-libraries "${current_packages[@]}"
    build "$job" all "$@"
    ctest --preset "$job" -j "$jobs"
    ;;
conan)
    set_up_build
    install_from_conda_forge build/conan-program conan=2
    # A cache of its own leaves the user's packages and profiles alone.
    export CONAN_HOME=$PWD/build/conan-home
    build/conan-program/bin/conan profile detect --exist-ok
    build/conan-program/bin/conan create . --no-remote -s compiler.cppstd=20 -c tools.build:jobs="$jobs" \
        -c tools.cmake.cmake_layout:test_folder="$PWD/build/conan-test" "$@"
    ;;
arm)
    install_missing "${cross_packages[@]}" "${arm_packages[@]}"
    fetch_arm_libraries
    build arm all "$@"
    ctest --preset arm -j "$jobs"
    ;;
windows)
    install_missing "${cross_packages[@]}" "${windows_packages[@]}"
    build_libraries windows highway
    start_wine
    build windows all "$@"
    ctest --preset windows -j "$jobs"
    ;;
macos)
    install_missing "${cross_packages[@]}"
    install_from_conda_forge build/zig "${macos_packages[@]}"
    build_libraries macos highway libyaml mongo-c-driver
    build macos all "$@"
    ;;
lint)
    set_up_tests "${lint_packages[@]}"
    build_libraries windows highway
    ! command -v micromamba >/dev/null || install_from_conda_forge build/zig "${macos_packages[@]}"
    .ci/lint
    ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac

# Fetches the libraries of the cross builds into build/. dev.sh includes this file.
# shellcheck shell=bash

header_libraries=(
    libboost1.81-dev libtomlplusplus-dev libcli11-dev libfast-float-dev libdragonbox-dev
    rapidjson-dev catch2
)
arm_libraries=(
    "${header_libraries[@]}" libboost-json1.81-dev libsimdjson-dev libpoco-dev libhwy-dev libbson-dev libyaml-dev
)

# private_apt FOLDER ARCHITECTURE ARGUMENT...
# Runs apt-get with lists of its own, so that the machine's packages stay as they are.
private_apt() {
    apt-get -qq -o Dir::State="$1" -o Dir::State::status=/dev/null -o Dir::Cache="$1" \
        -o Dir::Etc::sourcelist="$1/sources.list" -o Dir::Etc::sourceparts=- \
        -o APT::Architecture="$2" -o APT::Architectures="$2" -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Languages=none "${@:3}"
}

# start_private_apt FOLDER ARCHITECTURE deb|deb-src...
start_private_apt() {
    mkdir -p "$1"/{lists,archives}/partial
    local kind
    for kind in "${@:3}"; do
        apt-get indextargets --no-release-info --format "$kind \$(REPO_URI) \$(RELEASE) main" \
            'Identifier: Packages' 'Component: main' | grep -E ' bookworm(-security)? main$'
    done | sort -u >"$1/sources.list"
    private_apt "$1" "$2" update
}

# unpack_debs FROM INTO
unpack_debs() {
    local file
    for file in "$1"/*.deb; do
        dpkg-deb -x "$file" "$2"
    done
    # A link that starts with a slash would lead to this machine's own file.
    find "$2" -lname '/*' | while read -r file; do
        ln -sfnr "$2$(readlink "$file")" "$file"
    done
}

fetch_arm_libraries() {
    local root=$PWD/build/arm-libraries
    [[ $(cat "$root/wanted" 2>/dev/null) != "${arm_libraries[*]}" ]] || return 0
    echo "Unpacking for arm64: ${arm_libraries[*]}"
    rm -rf "$root"
    start_private_apt "$root/apt" arm64 deb
    private_apt "$root/apt" arm64 install -y --download-only --no-install-recommends \
        "${arm_libraries[@]}"
    unpack_debs "$root/apt/archives" "$root"
    rm -rf "$root/apt"
    echo "${arm_libraries[*]}" >"$root/wanted"
}

declare -A source_options=(
    [highway]="-DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF"
    [libyaml]="-DINSTALL_LIB_DIR=lib"
    [mongo-c-driver]="-DBUILD_VERSION=1.23.1 -DENABLE_MONGOC=OFF -DENABLE_TESTS=OFF -DENABLE_EXAMPLES=OFF"
)

# build_libraries SYSTEM DEBIAN_SOURCE...
# Debian has no libraries for Windows or macOS. Headers serve any system, and the rest is built.
build_libraries() {
    local root=$PWD/build/$1-libraries toolchain=$PWD/cmake/cross/$1.cmake name
    local wanted="${header_libraries[*]} ${*:2}"
    [[ $(cat "$root/wanted" 2>/dev/null) != "$wanted" ]] || return 0
    echo "Preparing for $1: $wanted"
    rm -rf "$root"
    start_private_apt "$root/apt" amd64 deb deb-src
    (
        cd "$root/apt"
        private_apt "$PWD" amd64 download "${header_libraries[@]}"
        unpack_debs . "$root"
        for name in "${@:2}"; do
            private_apt "$PWD" amd64 source "$name" >/dev/null
            # shellcheck disable=SC2086
            cmake -S "$name"-*/ -B "built/$name" -G Ninja --toolchain "$toolchain" -Wno-dev \
                --log-level=WARNING --install-prefix "$root/usr" -DCMAKE_BUILD_TYPE=Release \
                -DBUILD_TESTING=OFF ${source_options[$name]}
            cmake --build "built/$name" -j "$jobs" --target install >/dev/null
            install -D -m 644 -t "$root/usr/share/licenses/${name/mongo-c-driver/libbson}" \
                "$name"-*/debian/copyright
        done
    )
    rm -rf "$root/apt"
    echo "$wanted" >"$root/wanted"
}

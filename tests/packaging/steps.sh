#!/usr/bin/env bash
# Runs one packaging test, outside the checkout. CMakeLists.txt sets the environment.
set -euo pipefail
unset JSONPLUG_BACKEND JSONPLUG_CONFIG LD_LIBRARY_PATH

readonly root=${TMPDIR:-/tmp}/jsonplug-packaging-$BUILD_ID
readonly prefix="$root-installed/moved"
readonly book='{"title":"Moby-Dick","year":1851}'

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect TEXT COMMAND...: the command succeeds and prints the text.
expect() {
    local text=$1 output
    shift
    output=$("$@" 2>&1) || fail "$* ended with an error: $output"
    [[ $output == *"$text"* ]] || fail "$* printed no '$text': $output"
}

# expect_error TEXT COMMAND...: the command fails and prints the text.
expect_error() {
    local text=$1 output
    shift
    ! output=$("$@" 2>&1) || fail "$* succeeded: $output"
    [[ $output == *"$text"* ]] || fail "$* printed no '$text': $output"
}

use_installation() {
    export PATH="$prefix/bin:$PATH"
}

install_and_move() {
    remove_installation
    mkdir -m 700 "$root-installed"
    cmake --install "$BUILD_DIR" --prefix "$PWD/first" >/dev/null
    echo "# edited" >>"first/$LIB_DIR/jsonplug/plugins.toml"
    cmake --install "$BUILD_DIR" --prefix "$PWD/first" >/dev/null
    mv first "$prefix"

    expect "# edited" cat "$prefix/$LIB_DIR/jsonplug/plugins.toml"
    expect "$prefix/$LIB_DIR/jsonplug/plugins.toml" "$prefix/bin/jsonplug" list
    expect "[libjsonplug.so.$SOVERSION]" readelf -d "$prefix/$LIB_DIR/libjsonplug.so"
    local plugin tool
    for plugin in $PLUGINS; do
        expect "backend=$plugin declined=0" \
            "$prefix/bin/jsonplug" format --backend "$plugin" --stats <<<"$book"
    done
    expect "read as typed structs" "$prefix/bin/jsonplug" verify --as typed - <<<"$book"
    for plugin in $FORMATS; do
        "$prefix/bin/jsonplug" convert --from json --to "$plugin" <<<"$book" >"book.$plugin"
        expect "$book" "$prefix/bin/jsonplug" convert "book.$plugin" --to json
    done
    for tool in "$prefix"/bin/*; do
        expect "=> $prefix/" ldd "$tool"
        "$tool" --version
    done
    expect "Mark Gillard" cat "$prefix/share/doc/jsonplug/notices/tomlplusplus.txt"
    expect "TERMS AND CONDITIONS" cat "$prefix/share/doc/jsonplug/notices/fast_float.txt"
    expect "Milo Yip" cat "$prefix/share/doc/jsonplug/notices/rapidjson.txt"
    ! grep -rlF -e "$BUILD_DIR/" -e "$PWD/first" "$prefix/$LIB_DIR"/{cmake,pkgconfig} ||
        fail "these files name a path of the build"
}

remove_installation() {
    rm -rf "$root-installed"
}

found_by_cmake() {
    # A copy, since its plugins are taken away below.
    cp -a "$prefix" copy
    cp -r "$SOURCE_DIR/tests/packaging/consumer" .
    cmake -S consumer -B build -DCMAKE_PREFIX_PATH="$PWD/copy" \
        -DLINKED_PLUGINS="${FORMATS// /;};${PLUGINS// /;}"
    cmake --build build -j 1
    expect "0 $book" build/app
    expect "rapidjson 0 $book" env JSONPLUG_BACKEND=rapidjson build/app

    rm -rf "copy/$LIB_DIR"/jsonplug/{*.so,formats}
    expect_error "rapidjson" env JSONPLUG_BACKEND=rapidjson build/app
    local plugin
    for plugin in $PLUGINS; do
        expect "$plugin 0 $book" env JSONPLUG_BACKEND="$plugin" build/static_app
    done
    for plugin in $FORMATS; do
        expect "$plugin 1851" build/static_app "application/$plugin"
    done
    rm "copy/$LIB_DIR/jsonplug/plugins.toml"
    expect "${PLUGINS%% *} 0 $book" build/static_app
    expect "builtin 0 $book" build/app
}

# runs_bundled FOLDER BACKEND: a copy of the folder takes all but the C and C++ run times from itself.
runs_bundled() {
    local plugin file
    rm -rf "shipped to"
    cp -r "$1" "shipped to"
    expect 'Library rpath: [$ORIGIN]' readelf -d "shipped to/bundled_app"
    expect "$2 0 $book" env -C / "$PWD/shipped to/bundled_app"
    for file in "shipped to"/jsonplug/*.so "shipped to"/jsonplug/formats/*.so; do
        plugin=$(basename "${file##*libjsonplug_}" .so)
        if [[ $file == */formats/* ]]; then
            expect "$plugin 1851" env LD_DEBUG=files LD_DEBUG_OUTPUT=loaded \
                "shipped to/bundled_app" "application/$plugin"
        else
            expect "$plugin 0 $book" env LD_DEBUG=files LD_DEBUG_OUTPUT=loaded \
                JSONPLUG_BACKEND="$plugin" "shipped to/bundled_app"
        fi
    done
    expect "calling init: $PWD/shipped to/jsonplug/" cat loaded.*
    ! grep -h 'calling init' loaded.* |
        grep -vE "/shipped to/|/(ld-|lib(c|m|stdc\+\+|gcc_s|dl|pthread|rt)\.so)" ||
        fail "the bundle takes these libraries from elsewhere"
    rm loaded.*
    expect "Permission is hereby granted" cat "shipped to/jsonplug/notices/tomlplusplus.txt"
}

bundled() {
    cp -a "$prefix" copy
    cp -r "$SOURCE_DIR/tests/packaging/consumer" .
    cmake -S consumer -B build -DCMAKE_PREFIX_PATH="$PWD/copy"
    cmake --build build -j 1
    cp -r build/bundle everything
    [[ $(find everything/jsonplug -name '*.so' | wc -l) == $(wc -w <<<"$PLUGINS $FORMATS") ]] ||
        fail "a plugin is missing from the bundle"

    # A newer core replaces the copy, and the plugins that are no longer named go.
    echo >>"copy/$LIB_DIR/libjsonplug.so"
    cmake -S consumer -B build -DBUNDLED_PLUGINS="msgpack;rapidjson"
    cmake --build build -j 1
    (($(stat -c %s build/bundle/libjsonplug.so.*) == $(stat -c %s everything/libjsonplug.so.*) + 1)) ||
        fail "the bundle has kept the old core"
    [[ $(find build/bundle/jsonplug -name '*.so' | wc -l) == 2 ]] || fail "the bundle has other plugins"
    DESTDIR=$PWD/staged cmake --install build --prefix /opt

    expect_error 'no plugin "ymal", only: ' cmake -S consumer -B build -DBUNDLED_PLUGINS=ymal
    rm -rf copy build
    runs_bundled everything ""
    runs_bundled staged/opt/bundle rapidjson
}

found_by_pkg_config() {
    export PKG_CONFIG_PATH="$prefix/$LIB_DIR/pkgconfig"
    local -a flags
    read -ra flags < <(pkg-config --cflags --libs jsonplug)
    "$CXX" -std=c++20 "$SOURCE_DIR/tests/packaging/consumer/main.cpp" "${flags[@]}" -o app \
        -Wl,-rpath,"$(pkg-config --variable=libdir jsonplug)"
    expect "rapidjson 0 $book" env JSONPLUG_BACKEND=rapidjson ./app
}

# refused_by COMPILER OPTION...
refused_by() {
    local output program=$SOURCE_DIR/tests/packaging/consumer/main.cpp
    ! output=$("$@" -fsyntax-only -isystem "$prefix/include" "$program" 2>&1) ||
        fail "$* compiled the headers"
    [[ $(grep -c error: <<<"$output") == 1 ]] || fail "$* gave more than one error: $output"
    expect "needs -std=c++20, and g++ 12 or clang 18" grep error: <<<"$output"
}

old_compilers() {
    local compiler
    for compiler in "$CXX" ${CLANG:+"$CLANG"}; do
        refused_by "$compiler" -std=c++17
        refused_by "$compiler" -std=c++20 -U__GNUC__ -D__GNUC__=11 -U__clang_major__ -D__clang_major__=17
    done
    ! command -v clang++-14 || refused_by clang++-14 -std=c++20
}

newest_standard() {
    (cd "$prefix/include" && printf '#include <%s>\n' jsonplug/*.hpp) >all.cpp
    cat "$SOURCE_DIR/examples/json_rpc.cpp" >>all.cpp
    "$CXX" "-std=c++$NEWEST_STANDARD" -Wall -Wextra -Wpedantic -Werror -I"$prefix/include" \
        ${BOOST_HEADERS:+-isystem "$BOOST_HEADERS"} -fsyntax-only all.cpp
}

plugin_guide() {
    use_installation
    local fence='```'
    sed -n "/^${fence}sh\$/,/^$fence\$/{/^$fence/!p}" "$SOURCE_DIR/docs/plugins.md" >guide.sh
    bash -euo pipefail guide.sh >output 2>&1 || fail "$(cat output)"
    expect "PASSED" cat output
    expect "backend=mine declined=0" cat output
    expect "100% tests passed" cat output
    expect "jsonplug_entry" nm -D mine/build/libjsonplug_mine.so
    expect "jsonplug_entry" nm -D plain/build/libjsonplug_plain.so
}

undefined_symbol() {
    use_installation
    jsonplug-sdk new unfinished --lang c
    echo 'void forgotten(void); void (*const kept)(void) = forgotten;' >>unfinished/plugin.c
    cmake -S unfinished -B build
    expect_error "forgotten" cmake --build build
}

built_inside() {
    # The working tree as it is, committed or not.
    mkdir repository
    tar -C "$SOURCE_DIR" --anchored --exclude=./.git --exclude=./build \
        --exclude="./${BUILD_DIR#"$SOURCE_DIR"/}" -c . | tar -C repository -x
    git -C repository init -q -b main
    git -C repository add -A
    git -C repository -c user.name=test -c user.email=test -c commit.gpgsign=false \
        commit -q -m "Add everything"
    cp -r "$SOURCE_DIR/tests/packaging/consumer" .

    # The same folders serve every way, so that core is compiled only once.
    expect "leaving out the simdjson plugin" cmake -S consumer -B build -DFROM=git \
        -DSOURCE="file://$PWD/repository" -DLINKED_PLUGINS="rapidjson;msgpack" \
        -DJSONPLUG_PLUGINS="msgpack;rapidjson;simdjson" -DCMAKE_DISABLE_FIND_PACKAGE_simdjson=ON \
        -DJSONPLUG_INSTALL=ON -DJSONPLUG_STATIC=ON
    cmake --build build -j 1
    local built=build/_deps/jsonplug-build part
    for part in tests bench bin; do
        [[ ! -e $built/$part ]] || fail "the consumer's build has jsonplug's $part"
    done
    runs_alone build/static_app
    runs_bundled build/bundle rapidjson
    installed_statically

    # Without native and simdjson, the shipped config has to select another plugin.
    cmake -S consumer -B build -DJSONPLUG_STATIC=OFF
    cmake --build build -j 1
    expect "rapidjson 0 $book" build/app
    runs_bundled build/bundle rapidjson
    rm "$built"/lib/jsonplug/*.so
    expect "rapidjson 0 $book" build/static_app
    expect_error "rapidjson" build/app

    rm build/app
    cmake -S consumer -B build -DFROM=folder -DSOURCE="$PWD/build/_deps/jsonplug-src"
    cmake --build build -j 1 --target app
    expect "rapidjson 0 $book" build/app
}

# runs_alone PROGRAM: a copy of that one file works, and can load further plugins.
runs_alone() {
    rm -rf alone
    mkdir alone
    cp "$1" alone/app
    ! readelf -d alone/app | grep -E 'NEEDED.*(jsonplug|toml)' || fail "$1 needs a library of core"
    expect "rapidjson 0 $book" alone/app
    expect "msgpack 1851" alone/app application/msgpack
    expect_error "unknown backend" env JSONPLUG_BACKEND=other alone/app

    mkdir alone/jsonplug
    cp "$BUILD_DIR/lib/jsonplug/libjsonplug_rapidjson.so" alone/jsonplug/libjsonplug_other.so
    echo 'backend = "other"' >alone/jsonplug/plugins.toml
    # By PATH, a program's first argument does not say where it is.
    expect "other 0 $book" env PATH="$PWD/alone" app
}

installed_statically() {
    cmake --install build --prefix "$PWD/static" >/dev/null
    cmake -S consumer -B by_package -DCMAKE_PREFIX_PATH="$PWD/static" \
        -DLINKED_PLUGINS="rapidjson;msgpack"
    cmake --build by_package -j 1 --target static_app
    local -a flags
    read -ra flags < <(PKG_CONFIG_PATH=$(echo "$PWD"/static/lib*/pkgconfig) pkg-config --libs jsonplug)
    "$CXX" by_package/CMakeFiles/main.dir/main.cpp.o "${flags[@]}" -o by_pkg_config
    rm -rf static
    runs_alone by_package/static_app
    expect "builtin 0 $book" ./by_pkg_config
}

packages() {
    cpack --config "$BUILD_DIR/CPackConfig.cmake" -B .
    local package
    for package in libc6 libstdc++6; do
        expect "$package" dpkg-deb --field jsonplug_*.deb Depends
    done
    [[ $PLUGINS != *simdjson* ]] || expect libsimdjson dpkg-deb --field jsonplug_*.deb Depends
    [[ $PLUGINS != *poco* ]] || expect libpocojson dpkg-deb --field jsonplug_*.deb Depends
    expect "/usr/$LIB_DIR/jsonplug/plugins.toml" dpkg-deb --info jsonplug_*.deb conffiles

    dpkg-deb --extract jsonplug_*.deb .
    expect "$PWD/usr/$LIB_DIR/jsonplug/plugins.toml" usr/bin/jsonplug list
    mkdir unpacked
    tar -C unpacked --strip-components=1 -xf jsonplug-*.tar.gz
    expect "backend=rapidjson" unpacked/bin/jsonplug format --backend rapidjson --stats <<<"$book"
}

readonly work=$root-$1
rm -rf "$work"
mkdir -m 700 "$work"
trap 'rm -rf "$work"' EXIT
cd "$work"
"$1"

#!/usr/bin/env bash
# usage: new_plugin.sh BUILD_FOLDER TOOLCHAIN_FILE PROGRAM_SUFFIX EMULATOR...
set -euo pipefail
unset JSONPLUG_BACKEND JSONPLUG_CONFIG
readonly build=$1 toolchain=$2 suffix=$3 emulator=("${@:4}")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
readonly prefix="$work/Program Files/данные é"
cmake --install "$build" --prefix "$work/first" >/dev/null
mkdir "${prefix%/*}"
mv "$work/first" "$prefix"
cd "${prefix%/*}"

tool() {
    "${emulator[@]}" "$prefix/bin/$1$suffix" "${@:2}" 2>&1 | tee -a /dev/stderr
}

[[ $(tool jsonplug list) == *"данные é"?*"plugins.toml"* ]]
[[ $(tool jsonplug format --stats <<<'[1]') == *"backend=native declined=0"* ]]
for language in c cpp; do
    name=mine_$language
    tool jsonplug-sdk new "$name" --lang "$language"
    cmake -S "$name" -B "$name/build" -G Ninja --toolchain "$toolchain" \
        -Djsonplug_DIR="$(find "$prefix" -path '*/cmake/jsonplug')"
    cmake --build "$name/build"
    ctest --test-dir "$name/build" --output-on-failure --no-tests=error
    [[ $(tool jsonplug format --stats --config "$name/plugins.toml" <<<'[1]') == \
        *"backend=$name declined=0"* ]]
done

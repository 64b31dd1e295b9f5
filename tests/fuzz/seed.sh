#!/usr/bin/env bash
# seed.sh BUILD FOLDER [SPIRV-AS [GLSLANG]]
# Fills FOLDER with the project's own test modules as binaries, and with small generated programs.
# With GLSLANG, it compiles the tests' GLSL too.
set -euo pipefail
build=$1 folder=$2 assembler=${3:-spirv-as} glslang=${4:-}
cd "$(dirname "$0")/.."
mkdir -p "$folder"

# Some are meant to be unreadable, and some need newer tools.
find . -name '*.spvasm' -not -path './limits/*' -printf '%P\n' | while read -r path; do
    "$assembler" --target-env spv1.3 "$path" -o "$folder/${path//\//-}.spv" 2>/dev/null || true
done
if [[ $glslang ]]; then
    find . -regextype egrep -regex '.*\.(vert|tes[ce]|geom|frag|comp|mesh|task|r(gen|chit|int))' \
        -printf '%P\n' | while read -r path; do
        "$glslang" --target-env vulkan1.2 "$path" -o "$folder/${path//\//-}.spv" >/dev/null || true
    done
fi
"$build/spvlift-generate" --size 3 --optimised --out "$folder" 1-20
"$build/spvlift-generate" --size 3 --optimised --fragment --out "$folder" 21-40

#!/usr/bin/env bash
# seed.sh BUILD FOLDER [SPIRV-AS]
# Fills FOLDER with the project's own test modules as binaries, and with small generated programs.
set -euo pipefail
build=$1 folder=$2 assembler=${3:-spirv-as}
tests=$(cd "$(dirname "$0")/.." && pwd)

mkdir -p "$folder"
find "$tests" -name '*.spvasm' -not -path "$tests/limits/*" | while read -r path; do
    name=${path#"$tests"/}
    # Some are meant to be unreadable, and some need a newer assembler.
    "$assembler" --target-env spv1.3 "$path" -o "$folder/${name//\//-}.spv" 2>/dev/null || true
done
"$build/spvlift-generate" --size 3 --optimised --out "$folder" 1-30
"$build/spvlift-generate" --size 3 --optimised --fragment --out "$folder" 31-70

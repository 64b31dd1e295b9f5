#!/bin/sh
# A small change to a shader makes a small change to its translation, however it was compiled.
# usage: stability.sh SPVLIFT GLSLANG SPIRV-OPT SHADER
set -eu
spvlift=$1 glslang=$2 optimizer=$3 shader=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for passes in --compact-ids --strip-debug -O '-O --strip-debug'; do
    for macro in PLAIN EMISSIVE; do
        "$glslang" -V "-D$macro" "$shader" -o "$work/in.spv" >/dev/null
        # shellcheck disable=SC2086 # it may be two options
        "$optimizer" $passes "$work/in.spv" -o "$work/out.spv"
        "$spvlift" "$work/out.spv" >"$work/$macro"
    done
    # The change is a texture, a sample of it, and one use of that.
    changed=$(diff "$work/PLAIN" "$work/EMISSIVE" | grep -c '^>' || true)
    if [ "$changed" -ne 3 ]; then
        echo "after spirv-opt $passes, $changed lines are new or changed, not 3:"
        diff "$work/PLAIN" "$work/EMISSIVE"
        exit 1
    fi
done

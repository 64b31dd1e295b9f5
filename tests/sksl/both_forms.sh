#!/bin/sh
# both_forms.sh COMPARE GLSLANG SPIRV_OPT LIST OPTION...
# Compares each shader of the list as glslang compiles it, and again after spirv-opt -O.
set -eu
compare=$1 glslang=$2 optimiser=$3 list=$4
shift 4
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

grep -v '^#' "$list" | while read -r source options; do
    "$glslang" --quiet -V "$(dirname "$list")/$source" -o "$work/$source.spv" >&2
    "$optimiser" -O "$work/$source.spv" -o "$work/$source.opt.spv"
    echo "$source.spv $options"
    echo "$source.opt.spv $options"
done >"$work/list.txt"
cd "$work"
"$compare" "$@" --list list.txt

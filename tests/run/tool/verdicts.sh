#!/bin/sh
# Each verdict of spvlift-compare with its status, what it excuses, and the files that it saves.
#
#     verdicts.sh SPVLIFT-COMPARE
set -eu
compare=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# expect STATUS PATTERN ARGUMENT...
expect() {
    wanted=$1 pattern=$2 status=0
    shift 2
    "$compare" --runs 1 "$@" >output 2>&1 || status=$?
    cat output
    [ "$status" = "$wanted" ] && grep -q -- "$pattern" output && return
    echo "expected status $wanted and \"$pattern\" from: $*"
    exit 1
}

# kernel NAME STATEMENTS
kernel() {
    printf '#version 450\nlayout(binding = 0) buffer B { int n; float x; } b;\nvoid main() { %s }\n' \
        "$2" >"$1.comp"
}

kernel seven 'b.n = 7;'
kernel eight 'b.n = 8;'
kernel both 'b.n = 7; b.x = 9.0;'
kernel idle 'if (b.n == 99) b.n = 0;'
kernel local 'int local = b.n;'
kernel unset 'int unset; b.n = unset + 100;'
kernel divide 'b.n = 7 / (b.n - b.n); b.x = 9.0;'
kernel noise 'b.x = fract(sin(b.x * 12.9898) * 43758.5453);'
kernel other-noise 'b.x = fract(sin(b.x * 12.9899) * 43758.5453);'
kernel rough 'b.x = (b.x * 1.1 + 4000.3) - 4000.3;'
kernel far 'b.x = b.x * 1.2;'
kernel endless 'while (atomicOr(b.n, 1) != 0) b.x = sin(b.x);'
kernel wrong 'b.m = 7;'

expect 0 '^0.0=7,2.5$' seven.comp --set x=2.5 --print
expect 1 'with seed 5, b.n is 8, not 7' seven.comp --seed 5 --translation eight.comp
expect 2 'NAME=VALUES' seven.comp --set n=seven
expect 3 'refused: .*compute' seven.comp --to essl300
expect 4 'invalid: glslang says' seven.comp --translation wrong.comp
expect 5 'nothing observable' idle.comp
expect 6 'cannot run: .*absent.spv' absent.spv

# batch PATTERN ARGUMENT...: as above, but all run by one command, which is much quicker.
batch() {
    printf '%s\n' "$1" >>patterns
    shift
    echo "$@" >>list
}

cp "$here/shade.frag" .
sed 's/zxy/zyx/' shade.frag >swapped.frag
# Mesa 22 ends a loop after 65535 trips, so it takes many workgroups to outlast the limit.
long='--timeout 1 --groups 20000,1,1'

batch 'differs: .* the translation did not finish' seven.comp --translation endless.comp "$long"
batch 'cannot run: .* the original did not finish' endless.comp "$long"
batch 'differs: .*b.x is 9, not' seven.comp --translation both.comp
batch 'differs: .*not the expected 8' seven.comp --expect n=8
batch 'cannot run: .*nothing called m' seven.comp --set m=1
batch 'same: 1 values' local.comp --trace
batch 'nothing observable: .*is undefined' unset.comp --translation seven.comp
batch 'differs: .*b.n is 7' unset.comp --translation seven.comp --strict
batch 'same: 1 values, and 1 that are undefined' divide.comp --translation both.comp
batch 'nothing observable' noise.comp --translation other-noise.comp
batch 'differs: .*b.x' rough.comp --translation far.comp --set x=0.7
batch 'same' shade.frag --out same
batch 'differs: .*colour\[0\]\[0\]\[1\]' shade.frag --out swapped --translation swapped.frag

expect 1 '^13 modules: 3 same, 6 differs, 0 refused, 0 invalid, 2 nothing observable, 2 cannot run' \
    --list list
while read -r pattern; do
    read -r line <&3
    echo "$line" | grep -q -- "$pattern" || { echo "expected \"$pattern\" in: $line"; exit 1; }
done <patterns 3<output

cmp same/shade.frag.glsl.original.png same/shade.frag.glsl.translation.png
for picture in translation difference; do
    [ -s "swapped/shade.frag.glsl.$picture.png" ]
    if cmp -s "same/shade.frag.glsl.$picture.png" "swapped/shade.frag.glsl.$picture.png"; then
        echo "the $picture does not show the fault"
        exit 1
    fi
done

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
kernel endless 'while (atomicOr(b.n, 1) != 0) b.x = sin(b.x);'
kernel wrong 'b.m = 7;'

expect 0 '^0.0=7,2.5$' seven.comp --set x=2.5 --print
expect 1 'with seed 5, b.n is 8, not 7' seven.comp --seed 5 --translation eight.comp
expect 1 'b.x is 9, not' seven.comp --translation both.comp
expect 1 'not the expected 8' seven.comp --expect n=8
expect 2 'NAME=VALUES' seven.comp --set n=seven
expect 3 'refused: .*compute' seven.comp --to essl300
expect 4 'invalid: glslang says' seven.comp --translation wrong.comp
expect 5 'nothing observable' idle.comp
expect 0 'same: 1 values' local.comp --trace
expect 6 'nothing called m' seven.comp --set m=1
expect 6 'absent.spv' absent.spv

expect 5 'is undefined' unset.comp --translation seven.comp
expect 1 'b.n is 7' unset.comp --translation seven.comp --strict
expect 0 'same: 1 values, and 1 that are undefined' divide.comp --translation both.comp
expect 5 'nothing observable' noise.comp --translation other-noise.comp

# Mesa 22 ends a loop after 65535 trips, so it takes many workgroups to outlast the limit.
printf 'seven.comp --translation endless.comp\nendless.comp\nseven.comp\n' >list.txt
expect 1 '1 same, 1 differs, 0 refused, 0 invalid, 0 nothing observable, 1 cannot run' \
    --timeout 1 --groups 20000,1,1 --list list.txt

expect 0 same "$here/shade.frag" --out same
sed 's/zxy/zyx/' "$here/shade.frag" >swapped.frag
expect 1 'colour\[0\]\[0\]\[1\]' "$here/shade.frag" --out swapped --translation swapped.frag
cmp same/shade.frag.glsl.original.png same/shade.frag.glsl.translation.png
for picture in translation difference; do
    [ -s "swapped/shade.frag.glsl.$picture.png" ]
    if cmp -s "same/shade.frag.glsl.$picture.png" "swapped/shade.frag.glsl.$picture.png"; then
        echo "the $picture does not show the fault"
        exit 1
    fi
done

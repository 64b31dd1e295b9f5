#!/bin/sh
# The samples, which are other projects' modules, come back as their authors would have written them.
# usage: samples.sh SPVLIFT FOLDER
set -eu
spvlift=$1 folder=$2

translate() {
    sample=$1
    shift
    source=$("$spvlift" "$@" "$folder/$sample.txt")
}

# expect COUNT PATTERN: that many lines match.
expect() {
    found=$(printf '%s\n' "$source" | grep -c -- "$2" || true)
    if [ "$found" -ne "$1" ]; then
        printf '%s: %s lines match %s, not %s, in:\n%s\n' "$sample" "$found" "$2" "$1" "$source"
        exit 1
    fi
}

function='^[a-z].*) {$'

translate skia-assignment
expect 1 "$function"
expect 1 '^    x\.yx = vec2(0\.0);$'
expect 1 '^    s\.ah4\[2\]\.yw = vec2(5\.0);$'
expect 1 '^    af4\[0\] \*= ah2x4\[0\]\[0\]\.x;$'

translate tint-clamp-array
expect 1 "$function"
expect 0 'main_out\|= gl_FragCoord;'
expect 1 '^    for (int i = .*\[1\]; i < .*\[0\]; i++) {$'
expect 1 '^        if (b > .*\[0\] && y > .*\[1\]) {$'
expect 1 '^        b++;$'

translate glslang-hlsl-comparison --keep-unused
expect 1 '^void Bug1(vec4 a) {$'
expect 1 '^    bvec4 r12 = lessThan(a, vec4(v01));$'

translate glslang-prepost-listing
expect 1 '^    index++;$'
expect 2 '^    index--;$'
expect 1 '^    str\.y\[4\] += t;$'

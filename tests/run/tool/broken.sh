#!/bin/sh
# Shows that spvlift-compare can fail: in each stage's translation, a broken operator, swizzle or
# constant must give `differs`, and the untouched text `same`.
#
#     broken.sh SPVLIFT-COMPARE TARGET SHADER...
set -eu
compare=$1 target=$2
shift 2
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for shader; do
    "$compare" --to "$target" --runs 1 --out "$work" "$shader"
    for edit in 's/ + / - /' 's/\.zxy/.zyx/' 's/0\.625/0.626/'; do
        sed "$edit" "$work/${shader##*/}.$target" >"$work/broken"
        status=0
        "$compare" --to "$target" --runs 1 --translation "$work/broken" "$shader" || status=$?
        [ "$status" = 1 ] || { echo "$edit gave status $status, not 1"; exit 1; }
    done
done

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

"$compare" --to "$target" --runs 1 --out "$work" "$@"

count=0
for shader; do
    for edit in 's/ + / - /' 's/\.zxy/.zyx/' 's/0\.625/0.626/'; do
        count=$((count + 1))
        cp "$shader" "$work"
        sed "$edit" "$work/${shader##*/}.$target" >"$work/broken$count"
        echo "${shader##*/} --translation broken$count" >>"$work/list"
    done
done
"$compare" --to "$target" --runs 1 --list "$work/list" | tee "$work/output"
grep -q "^$count modules: 0 same, $count differs" "$work/output"

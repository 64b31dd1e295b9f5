#!/usr/bin/env bash
# Runs each translation that the README shows, and checks the output that it quotes. Its other
# commands are those that got us here: ./setup.sh, and the CMake steps that it and the install
# tests take.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

mkdir build
ln -s "$1" build/spvlift
cp -r "$root/examples" .
grep -E '^ *(\$ )?build/spvlift ' "$root/README.md" | sed 's/^ *\$ //' >commands
[[ -s commands ]]
while read -r command; do
    echo "$command"
    bash -eo pipefail -c "$command" >"$out" 2>"$err" </dev/null
    for path in $(grep -oP -- '(-o|--reflect) \K\S+' <<<"$command" || echo "$out"); do
        [[ -s $path ]]
    done
done <commands

diff <(sed -n '/^void main/,/^}/p' "$root/README.md") \
    <(spvlift examples/lights.spvasm | sed -n '/^void main/,/^}/p')

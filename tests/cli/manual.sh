#!/usr/bin/env bash
# The help, the manual page, the completions and the docs all know every option and target.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

spvlift --help >help.txt
sed 's/\\-/-/g' "$root/packaging/spvlift.1" >manual.txt
options=$(sed -n 's/^    {"\([a-z-]*\)", [a-z]*_argument.*/--\1/p' "$root/tools/spvlift/arguments.c")
[[ $options == --to*--version ]]
for option in ${options/--help/}; do
    for file in help.txt manual.txt "$root"/packaging/spvlift.{bash,zsh} "$root/docs/command-line.md"; do
        grep -q -- "$option\\b" "$file"
    done
done

# shellcheck source=packaging/spvlift.bash
. "$root/packaging/spvlift.bash"
complete_last() {
    COMP_WORDS=(spvlift "$@") COMP_CWORD=$#
    _spvlift
    echo "${COMPREPLY[*]}"
}
[[ $(complete_last --ke) == --keep-unused ]]
[[ $(complete_last -t msl,sk) == "msl,sksl msl,sksl300" ]]
fails 2 "the targets are" --to none rings.spvasm
targets=$(sed -n 's/.*the targets are //p' "$err" | tr -d ,)
diff <(complete_last --to "" | xargs -n1 | sort) <(xargs -n1 <<<"$targets" | sort)
for target in $targets; do
    grep -qw "$target" "$root/packaging/spvlift.zsh"
done

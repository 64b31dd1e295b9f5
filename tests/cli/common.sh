# shellcheck shell=bash
# Sourced by each test, whose argument is the command. Leaves it in an empty folder that holds
# dim.spvasm (a fragment shader with an input) and rings.spvasm (one that every target takes).
set -Eeuo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=$(dirname "$1"):$PATH
scratch=$(mktemp -d)
trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
trap 'echo "$0 failed at line $LINENO ${BASH_LINENO[*]}: $BASH_COMMAND"; tail "$out" "$err"' ERR
out=$scratch/out err=$scratch/err
touch "$out" "$err"
mkdir "$scratch/work"
cd "$scratch/work"
cp "$root/tests/data/dim.spvasm" "$root/examples/rings.spvasm" .

# succeeds ARGUMENT...: status 0 and no message. What was printed is in $out.
succeeds() {
    spvlift "$@" >"$out" 2>"$err" && [[ ! -s $err ]]
}

# fails STATUS TEXT ARGUMENT...: that status, a message that holds the text, and no output.
fails() {
    local status=0
    spvlift "${@:3}" >"$out" 2>"$err" || status=$?
    [[ $status == "$1" && ! -s $out ]] && grep -qF -- "$2" "$err"
}

# holds FOLDER PATH...: those files and no others.
holds() {
    diff <(cd "$1" && find . -type f | cut -c3- | sort) <(printf '%s\n' "${@:2}" | sort)
}

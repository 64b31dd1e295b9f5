#!/bin/sh
# exports.sh NM [OPTION] LIBRARY: fails unless it defines spvlift_* names, and no others.
set -eu
names=$("$@" --extern-only --defined-only | awk 'NF == 3 { print $3 }')
echo "$names" | grep -q '^spvlift_'
! echo "$names" | grep -v '^spvlift_'

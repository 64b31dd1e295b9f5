#!/usr/bin/env bash
# --list shows each entry point's interface, and which targets take it.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

sed 's/"main"/"second"/' dim.spvasm | cat rings.spvasm - >two.txt
succeeds --list -t glsl,msl,sksl two.txt
diff - <(head -n -1 "$out") <<'END'
two.txt: main (frag)
  output            vec4 colour, location 0
  uniform_buffer    Params params, set 0, binding 0, size 16
  translates to glsl msl sksl
two.txt: second (frag)
  input             float x, location 0
  output            vec4 colour, location 0
  translates to glsl msl
  not to sksl:
END
tail -1 "$out" | grep -q -- --sksl-uniform-inputs

succeeds --list --entry second --sksl-uniform-inputs two.txt
[[ $(grep -c two.txt "$out") == 1 ]]
grep -q "translates to glsl msl sksl .*essl320" "$out"

fails 1 "GLSL source" --list "$root/examples/rings.frag"
fails 2 "takes no -o" --list dim.spvasm -o list.txt

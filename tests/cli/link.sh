#!/usr/bin/env bash
# --link writes the stages of a pipeline together, or none of them.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

cat >feed.spvasm <<'END'
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %level
OpName %level "level"
OpDecorate %level Location 0
%void = OpTypeVoid
%function = OpTypeFunction %void
%float = OpTypeFloat 32
%pointer = OpTypePointer Output %float
%level = OpVariable %pointer Output
%half = OpConstant %float 0.5
%main = OpFunction %void None %function
%start = OpLabel
OpStore %level %half
OpReturn
OpFunctionEnd
END
succeeds --link dim.spvasm feed.spvasm -t essl300,msl -o linked
holds linked {dim,feed}.{glsl,metal}
grep -q "^in .*float level;" linked/dim.glsl

fails 2 "a second fragment shader" --link feed.spvasm dim.spvasm rings.spvasm -o none
fails 1 "absent.spv: error" --link feed.spvasm absent.spv -o none
[[ ! -e none ]]

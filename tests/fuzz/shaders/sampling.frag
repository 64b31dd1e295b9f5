// The rarer ways to sample, to differentiate and to vote.
#version 460
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require

layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform sampler2DMS samples;
layout(binding = 2) uniform texture2D pictures[];
layout(binding = 3) uniform sampler smooth_sampler;
layout(binding = 4, rgba8) uniform image2D canvas;
layout(location = 0) in vec4 point;
layout(location = 1) flat in int choice;
layout(location = 0) out vec4 colour;

vec4 look(texture2D picture, vec2 uv)
{
    vec4 texel;
    int code = sparseTextureLodARB(sampler2D(picture, smooth_sampler), uv, 1.0, texel);
    return sparseTexelsResidentARB(code) ? texel : textureProjLod(sampler2D(picture, smooth_sampler), point, 0.0);
}

void main()
{
    if (point.w < 0.0)
        demote;
    colour = look(pictures[nonuniformEXT(choice)], interpolateAtOffset(point, vec2(0.25)).xy);
    colour += textureGatherOffset(shadow, point.xy, point.z, ivec2(1, 2));
    colour.x += textureProjGrad(shadow, point, dFdxFine(point.xy), dFdyCoarse(point.xy));
    colour.y += float(textureQueryLevels(shadow) + textureSamples(samples)) * fwidth(point.z);
    if (subgroupAll(colour.x == colour.y) || helperInvocationEXT())
        colour = subgroupShuffleUp(subgroupInclusiveAdd(colour), 1) + subgroupBroadcastFirst(colour);
    beginInvocationInterlockARB();
    imageStore(canvas, ivec2(gl_FragCoord.xy), imageLoad(canvas, ivec2(choice)) + colour);
    endInvocationInterlockARB();
}

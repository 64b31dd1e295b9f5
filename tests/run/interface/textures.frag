// Every shape of texture that OpenGL ES 3.0 has, with samplers both combined and separate.
#version 450

layout(set = 0, binding = 0) uniform sampler2D base;
layout(set = 0, binding = 1) uniform samplerCube sky;
layout(set = 0, binding = 2) uniform sampler3D volume;
layout(set = 0, binding = 3) uniform sampler2DArray layers;
layout(set = 0, binding = 4) uniform sampler2DShadow shadow;
layout(set = 1, binding = 0) uniform usampler2D ids;
layout(set = 1, binding = 1) uniform sampler2D pair[2];
layout(set = 2, binding = 0) uniform texture2D detail;
layout(set = 2, binding = 1) uniform sampler smoothly;
layout(set = 2, binding = 2) uniform sampler sharply;

layout(location = 0) in vec3 uvw;
layout(location = 0) out vec4 plain;
layout(location = 1) out vec4 deep;
layout(location = 2) out vec4 separate;
layout(location = 3) out uvec4 fetched;

void main()
{
    plain = texture(base, uvw.xy) + 2.0 * textureLod(pair[0], uvw.yx, 1.0) - textureLod(pair[1], uvw.xz, 2.0);
    deep = textureLod(sky, uvw - 0.5, 0.0) + 2.0 * textureLod(volume, uvw, 0.0) - textureLod(layers, uvw, 1.0);
    deep.w += textureLod(shadow, uvw, 0.0);
    separate = textureLod(sampler2D(detail, smoothly), uvw.xy, 0.0) - 2.0 * textureLod(sampler2D(detail, sharply), uvw.xy, 0.0);
    fetched = texelFetch(ids, ivec2(gl_FragCoord.xy) % textureSize(ids, 1), 1);
}

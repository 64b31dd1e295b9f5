// A separate texture and sampler, a discard, and an input that is wider than its output.
#version 450

layout(set = 0, binding = 0) uniform Camera { mat2 turn; vec4 fog; } camera;
layout(set = 1, binding = 0) uniform texture2D atlas;
layout(set = 1, binding = 1) uniform sampler nearest;

layout(location = 0) in vec3 uv;
layout(location = 1) in vec3 tint;
layout(location = 0) out vec4 colour;

void main()
{
    if (gl_FragCoord.x < 1.0)
        discard;
    colour = vec4(texture(sampler2D(atlas, nearest), uv.xy).rgb * tint + camera.fog.rgb, 1.0);
}

// Storage images of several formats and shapes, storage buffers, and shared memory.
#version 450

layout(local_size_x = 4, local_size_y = 2) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D source;
layout(set = 0, binding = 1, rgba16f) writeonly uniform image2DArray layers;
layout(set = 0, binding = 2, r32i) uniform iimage3D counts;
layout(set = 1, binding = 0) buffer Sums { uint total; vec2 pairs[]; } sums;
layout(set = 1, binding = 1) uniform sampler2DMS samples;

shared float row[8];

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 texel = imageLoad(source, at);
    row[gl_LocalInvocationIndex] = texel.x;
    barrier();
    imageStore(layers, ivec3(at, 1), texel.wzyx + texelFetch(samples, at, 1));
    if (at.x < imageSize(counts).x)
        imageStore(counts, ivec3(at, 2), imageLoad(counts, ivec3(at, 1)) + at.x);
    atomicAdd(sums.total, uint(sums.pairs.length()));
    sums.pairs[at.y * 12 + at.x] = vec2(row[7u - gl_LocalInvocationIndex], texel.y);
}

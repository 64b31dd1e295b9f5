#version 460
#extension GL_EXT_scalar_block_layout : require

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, scalar) buffer Points {
    vec3 points[];
} cloud;

void main() {
    if (gl_GlobalInvocationID.x < uint(cloud.points.length())) {
        cloud.points[gl_GlobalInvocationID.x] *= 2.0;
    }
}

#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require

layout(set = 0, binding = 0) uniform accelerationStructureEXT scene;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D picture;

layout(location = 0) rayPayloadEXT vec4 light;
rayQueryEXT query;

void main() {
    vec3 origin = vec3(gl_LaunchIDEXT);
    traceRayEXT(
        scene, gl_RayFlagsNoneEXT, 255u, 0u, 0u, 0u, origin, 0.0, vec3(0.0, 0.0, 1.0), 9.0, 0);
    rayQueryInitializeEXT(
        query, scene, gl_RayFlagsNoneEXT, 255u, origin, 0.0, vec3(0.0, 1.0, 0.0), 9.0);
    while (rayQueryProceedEXT(query)) {
        rayQueryConfirmIntersectionEXT(query);
    }
    imageStore(picture, ivec2(origin.xy), light * rayQueryGetIntersectionTEXT(query, true));
}

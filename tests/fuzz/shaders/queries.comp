// Ray queries, device addresses and the rarer atomics.
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_realtime_clock : require
#extension GL_KHR_memory_scope_semantics : require

layout(local_size_x_id = 0) in;
layout(buffer_reference) buffer Link;
layout(buffer_reference, std430) buffer Link { Link next; float weight; uint count; f16vec2 pair; };
layout(push_constant) uniform Start { Link first; uint64_t scene; };
shared uint largest[gl_WorkGroupSize.x];

void main()
{
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(scene), 0, 255, vec3(0), 0.1, vec3(1), 9.0);
    while (rayQueryProceedEXT(query))
        if (rayQueryGetIntersectionTypeEXT(query, false) == 1)
            rayQueryGenerateIntersectionEXT(query, rayQueryGetRayTMinEXT(query));
    for (Link link = first + 1; uint64_t(link) != 0; link = link.next) {
        atomicAdd(link.weight, rayQueryGetIntersectionObjectToWorldEXT(query, true)[1].x);
        atomicMax(largest[0], atomicLoad(link.count, gl_ScopeDevice, 0, 0));
        link.pair = f16vec2(rayQueryGetIntersectionBarycentricsEXT(query, true));
    }
    atomicStore(Link(scene + 8).count, clockRealtime2x32EXT().x ^ largest[1], gl_ScopeDevice, 0, 0);
}

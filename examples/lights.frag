// Diffuse light from four lamps. lights.spvasm is this shader compiled and optimised.
#version 450
layout(set = 0, binding = 0) uniform Scene { vec4 lights[4]; } scene;
layout(set = 0, binding = 1) uniform sampler2D albedoMap;
layout(location = 0) in vec2 inUV;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec3 inWorldPos;
layout(location = 0) out vec4 outColor;

void main() {
    vec4 albedo = texture(albedoMap, inUV);
    vec3 color = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 toLight = scene.lights[i].xyz - inWorldPos;
        float lit = dot(inNormal, normalize(toLight));
        if (lit > 0.0 && albedo.a > 0.5) {
            color += albedo.rgb * lit / dot(toLight, toLight);
        }
    }
    outColor = vec4(color, albedo.a);
}

#version 460

layout(set = 0, binding = 0) uniform sampler2D albedoMap;

layout(set = 0, binding = 1) uniform Scene {
    vec3 lightVec;
    int taps;
} scene;

layout(location = 0) in vec3 inNormal;
layout(location = 1) in vec2 inUV;

layout(location = 0) out vec4 outColor;

void main() {
    vec3 normalN = normalize(inNormal);
    vec3 lightVecN = normalize(scene.lightVec);
    vec4 albedo = texture(albedoMap, inUV);
    float total = 0.0;
    for (int i = 0; i < (scene.taps & 3); i++) {
        vec2 uv = inUV + 0.01 * float(i);
        total += textureLod(albedoMap, uv, 0.0).r * uv.y;
    }
    outColor =
        vec4(albedo.rgb * dot(normalN, lightVecN) + reflect(lightVecN, normalN) * total, albedo.a);
}

#version 460

layout(set = 0, binding = 1) uniform Scene {
    vec3 lightVec;
    int taps;
} scene;

layout(set = 0, binding = 0) uniform sampler2D albedoMap;

layout(location = 0) in vec3 inNormal;
layout(location = 1) in vec2 inUV;

layout(location = 0) out vec4 outColor;

void main() {
    vec3 normalN = normalize(inNormal);
    vec3 lightVecN = normalize(scene.lightVec);
    vec4 v = texture(albedoMap, inUV);
    float total = 0.0;
    for (int i = 0; i < (scene.taps & 3); i++) {
        vec2 sum = inUV + 0.01 * float(i);
        total += textureLod(albedoMap, sum, 0.0).x * sum.y;
    }
    outColor = vec4(v.xyz * dot(normalN, lightVecN) + reflect(lightVecN, normalN) * total, v.w);
}

#version 450
// The input of stability.sh, which compiles it with and without EMISSIVE.
layout(binding = 0) uniform sampler2D albedoMap;
layout(binding = 1) uniform sampler2D emissiveMap;
layout(binding = 2) uniform Scene { vec4 lights[4]; vec3 camPos; float gloss; float fog; } scene;
layout(location = 0) in vec3 inWorldPos;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV;
layout(location = 0) out vec4 outColor;

float highlight(vec3 n, vec3 l, vec3 v) {
    float cosine = max(dot(n, normalize(l + v)), 0.0);
    return pow(cosine, scene.gloss) * cosine;
}

void main() {
    vec3 color = vec3(0.0);
#ifdef EMISSIVE
    vec4 glow = texture(emissiveMap, inUV);
    color = glow.rgb * glow.a;
#endif
    vec4 albedo = texture(albedoMap, inUV);
    vec3 n = normalize(inNormal);
    vec3 v = normalize(scene.camPos - inWorldPos);
    for (int i = 0; i < 4; i++) {
        vec3 toLight = scene.lights[i].xyz - inWorldPos;
        float falloff = scene.lights[i].w / dot(toLight, toLight);
        vec3 l = normalize(toLight);
        float lit = max(dot(n, l), 0.0);
        if (lit > 0.0)
            color += (albedo.rgb * lit + highlight(n, l, v)) * falloff;
        color += albedo.rgb * 0.01 * falloff;
    }
    float haze = exp(-scene.fog * distance(scene.camPos, inWorldPos));
    outColor = vec4(mix(vec3(0.5), color, haze), albedo.a * haze);
}

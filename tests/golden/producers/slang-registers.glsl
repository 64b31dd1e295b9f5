#version 460

layout(set = 0, binding = 0) uniform sampler2D albedoMap;

layout(location = 0) in vec2 UV;

layout(location = 0) out vec4 result;

void main() {
    vec3 color = texture(albedoMap, UV).rgb;
    float sum = 0.0;
    if (UV.x > 0.1 && UV.x < 0.9) {
        for (int i = 0; i < 2; i++) {
            sum += UV.x;
        }
    }
    if (UV.y > 0.1 && UV.y < 0.9) {
        for (int i = 0; i < 3; i++) {
            sum += UV.y;
        }
    }
    color *= sum;
    vec3 color2 = sqrt(color);
    result = vec4(color2, color.r);
}

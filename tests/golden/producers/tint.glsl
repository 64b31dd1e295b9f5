#version 460

layout(set = 0, binding = 0) uniform settings_block {
    float edge;
} settings;

layout(location = 0) out vec4 colour_1;

void main() {
    float bias = 0.0;
    float level = settings.edge;
    if (gl_FragCoord.x > 20.0 && gl_FragCoord.y > 20.0) {
        bias = 0.5;
    }
    colour_1 = vec4(level + bias);
}

// Computed indices that the older versions lack, and what WebGL allows in no `?:` or comma.
#version 450
struct Tone { vec2 gains; float lift[2]; };

layout(binding = 0) uniform sampler2D layers[3];
layout(binding = 4) uniform Weights { vec4 tint; int next; } weights[2];
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colours[2];

vec4 total;

void add(sampler2D layer, float weight) { total += textureLod(layer, uv, 0.0) * weight; }
float first(sampler2D all[3], int i) { return texture(all[i], uv.yx).x; }

void main() {
    total = vec4(0.0);
    for (int i = 0, n = 0; i < 3; add(layers[i], 0.5), i++, n++) {
        if (n == 1) continue;
        total += n > 0 ? textureOffset(layers[i], uv * 2.0, ivec2(1, 0)) : weights[i % 2].tint;
    }
    Tone warm = Tone(uv, float[](0.25, 0.5)), cold = Tone(uv.yx, float[](1.0, 2.0));
    Tone tone = uv.x < uv.y ? warm : cold;
    for (int i = 0; i < 2; i++)
        colours[i] = total * tone.gains[i] + tone.lift[i] + first(layers, weights[i].next & 1);
    colours[1][weights[0].next & 3] += 1.0;
}

// Distance fields joined by nested calls, marched by a float counter, and cut out in a callee.
#version 450

layout(binding = 0) uniform Params { vec2 size; float blend; float far; };
layout(location = 0) out vec4 color;

struct Hit { float distance; int material; };
const vec3 MATERIALS[3] = vec3[](vec3(0.9, 0.3, 0.2), vec3(0.2, 0.8, 0.4), vec3(0.3, 0.4, 0.9));
float travelled = 0.0;

Hit join(Hit a, Hit b) {
    if (a.distance > b.distance + blend) return b;
    for (int i = 0; i < 2; i++)
        if (b.distance > a.distance + blend * float(2 - i)) return a;
    float h = max(blend - abs(a.distance - b.distance), 0.0) / blend;
    return Hit(min(a.distance, b.distance) - h * h * blend / 4.0, a.material);
}

Hit scene(vec3 p) {
    p = vec3(0.25, p.xy) + vec3(p.z - 2.25, 0.0, 0.0);
    return join(Hit(length(p - vec3(0, -0.5, 0)) - 0.5, 0),
                join(Hit(length(p - vec3(0, 0.5, 0.2)) - 0.4, 1), Hit(0.6 - p.x, 2)));
}

float advance(float from, float by) {
    travelled += by;
    if (travelled > far) discard;
    return from;
}

void main() {
    vec2 uv = 2.0 * gl_FragCoord.xy / size - 1.0;
    Hit hit;
    float before = 0.0;
    for (float i = 0.0; i < 1.0; i += 0.0625) {
        hit = scene(vec3(uv, travelled));
        before = advance(travelled, hit.distance * 0.9);
    }
    color = vec4(MATERIALS[hit.material] * (3.0 - before) / 2.0, 1.0);
}

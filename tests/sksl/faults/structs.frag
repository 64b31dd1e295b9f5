// Skia takes a `?:` of structs, and WebGL then rejects it.
#version 450

layout(location = 0) out vec4 color;

struct Hit { float away; vec3 tint; };
const Hit LIGHTS[3] = Hit[](Hit(4.0, vec3(1, 0, 0)), Hit(9.0, vec3(0, 1, 0)), Hit(2.0, vec3(0, 0, 1)));

Hit nearer(Hit a, Hit b) { return a.away < b.away ? a : b; }

void main() {
    Hit hit = nearer(Hit(gl_FragCoord.y, vec3(0.5)), LIGHTS[int(gl_FragCoord.x) % 3]);
    color = vec4(hit.tint, (hit.away > 3.0 ? hit : LIGHTS[0]).away / 16.0);
}

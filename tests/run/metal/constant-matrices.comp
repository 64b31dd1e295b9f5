// A table of matrices cannot stand at program scope, so the kernel holds it and hands it on.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Points { vec2 points[]; };

struct Placement { mat2 turn; vec2 shift; };
const mat2 turns[2] = mat2[](mat2(2.0), mat2(0.0, 1.0, -1.0, 0.0));
const Placement placements[2] = Placement[](Placement(turns[1], vec2(1.0, 2.0)),
                                            Placement(turns[0], vec2(-3.0)));

vec2 place(vec2 point, uint which) {
    return placements[which].turn * point + placements[which].shift;
}

void main() {
    uint i = gl_LocalInvocationIndex;
    points[i] = turns[i / 2u] * place(points[i], i % 2u);
}

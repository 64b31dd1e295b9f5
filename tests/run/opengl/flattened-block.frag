// Flattening arrays of arrays must keep the layout of a block, majorness included.
#version 450
layout(constant_id = 0) const int ROWS = 2;

layout(binding = 0, row_major) uniform Skin {
    mat3 turn;
    mat2 bones[2][2];
    mat3x2 place;
    vec4 grid[ROWS][3];
};

layout(push_constant) uniform Push { float gains[2][3]; } push;

layout(location = 0) out vec4 colour;

void main() {
    int i = int(gl_FragCoord.x) & 1;
    colour = vec4(turn[1].xz + place[2], bones[i][1][0]) + grid[ROWS - 1][i] * push.gains[1][i];
}

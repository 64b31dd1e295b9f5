// Scalar layout: vectors and matrices at any multiple of four bytes, in arrays and nested structs.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 2) in;
struct Vertex { float weight; vec4 colour; vec3 normal; };
struct Node { vec2 uv; mat3 basis; Vertex corners[2]; float tail; };
layout(set = 0, binding = 0, scalar) readonly buffer In { float lead; Node nodes[2]; vec3 points[3]; layout(row_major) mat2x3 tall[2]; } src;
layout(set = 0, binding = 1, scalar) buffer Out { int lead; Node nodes[2]; vec3 points[2]; layout(row_major) mat2x3 tall[2]; mat4x3 wide[2]; } dst;
vec3 centre(vec3 points[3]) { return points[0] + points[1] + points[2]; }
void main() {
    uint i = gl_LocalInvocationIndex;
    Node node = src.nodes[1u - i];
    node.basis[i] = node.corners[i].normal.zxy;
    node.corners[1] = Vertex(src.lead, vec4(node.uv, node.uv), node.basis * src.points[i]);
    dst.nodes[i] = node;
    dst.nodes[i].corners[0].colour.yw = src.nodes[i].uv;
    dst.points[i] = centre(src.points);
    dst.tall[i] = src.tall[1u - i] * 2.0;
    dst.tall[i][i].zx = src.tall[i][1u - i].xy;
    dst.wide[i] = mat4x3(src.nodes[i].basis);
}

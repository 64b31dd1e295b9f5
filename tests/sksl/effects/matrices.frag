// Every operation on matrices that are not square, with an infinity beside the padding.
#version 450

layout(binding = 0) uniform Params { mat4x2 wide; mat2x3 tall; mat4 square; float zero; };
layout(location = 0) out vec4 color;

void main() {
    vec4 p = vec4(gl_FragCoord.xy / 16.0, 1.0, -0.5);
    int which = int(gl_FragCoord.x) % 2;
    mat4x3 both = tall * wide * 0.5;
    both[which] += p.xyz;
    both[3][which] = 2.0;
    mat3x4 turned = transpose(both) + outerProduct(p, p.zyx);
    mat2x3 spoilt = tall;
    spoilt[0][0] = 1.0 / zero;
    mat2 small = transpose(spoilt) * tall;
    color = turned * (both * p) + vec4(p * turned, (p.xy * wide).w);
    color += vec4(determinant(square), determinant(mat3(square)), determinant(mat2(square)), small[1][1]);
    color.x += float(isinf(small[0][0])) + float(isnan(small[0][0] - small[1][0]));
}

// The functions that Metal lacks, or has only for vectors or for a narrower domain.
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) readonly buffer In { mat4 m; vec4 v; };
layout(set = 0, binding = 1, std430) buffer Out { mat2 two; mat3 three; mat4 four; mat3x2 outer; vec4 results[5]; uvec4 words; };
void main() {
    mat4 steady = m + mat4(40.0);
    two = inverse(mat2(steady));
    three = inverse(mat3(steady));
    four = inverse(steady);
    outer = outerProduct(v.xy, m[1].xyz);
    results[0] = mix(v, m[0], v.x * 3.0 - 5.0);
    results[1] = vec4(radians(v.x), degrees(v.y), length(v.z), distance(v.x, v.w));
    results[2] = vec4(normalize(v.x + 9.0), reflect(v.x, 1.0), refract(0.5, -1.0, 0.9), faceforward(v.x, v.y, v.z));
    precise float exact = v.x * v.y + v.z;
    results[3] = vec4(exact, tanh(v.x * 100.0), unpackHalf2x16(packHalf2x16(floor(v.zw))));
    float nan = uintBitsToFloat(0x7FC00000u | floatBitsToUint(v.x)), infinite = uintBitsToFloat(0xFF800000u);
    results[4] = vec4(isnan(nan), isinf(infinite * (abs(v.y) + 1.0)), nan != nan, isnan(v.x));
    uint borrow;
    ivec2 product;
    imulExtended(floatBitsToInt(v.x), -77777, product.x, product.y);
    words = uvec4(usubBorrow(1u, floatBitsToUint(v.y), borrow), borrow, product);
}

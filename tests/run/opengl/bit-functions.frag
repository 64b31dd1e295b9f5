// The integer functions that GLSL 3.30 and ESSL 3.00 lack.
#version 450
layout(binding = 0) uniform Seeds { uvec4 seed; };
layout(location = 0) out uvec4 fields;
layout(location = 1) out ivec4 scans;
layout(location = 2) out uvec4 carries;
layout(location = 3) out ivec4 products;

void main() {
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint mixed = (pixel.x + 31u * pixel.y) * 0x9E3779B9u;
    uvec2 a = pixel.x == 0u ? uvec2(0u, ~0u) : uvec2(mixed >> pixel.x, (mixed ^ seed.x) << pixel.y);
    uvec2 b = a.yx * 0x85EBCA6Bu + seed.yz;
    int offset = int(pixel.y), count = pixel.x == 19u ? 32 - offset : int(pixel.x);
    fields = uvec4(bitfieldExtract(a, offset, count) ^ uvec2(bitfieldExtract(ivec2(b), offset, count)),
                   bitfieldInsert(a, b, offset, count) + bitfieldReverse(a));
    scans = ivec4(bitCount(a) * 100000 + findLSB(a), findMSB(a) * 1000 + findMSB(ivec2(a)));

    uvec2 carry, borrow, high, low;
    carries.xy = uaddCarry(a, b, carry) ^ usubBorrow(a, b, borrow);
    umulExtended(a, b, high, low);
    carries.zw = high + low * 3u + carry + borrow * 2u;
    imulExtended(ivec2(a), ivec2(b), products.xy, products.zw);
}

// Each row of the picture is one operation, and each pixel its four bytes, compared exactly. The
// first 576 columns pair 24 edge operands with each other; the rest have seeded ones.
#version 450

layout(binding = 0) uniform Params { uint seed; };
layout(location = 0) out uvec4 bytes;

const uint EDGES[24] = uint[](
    0u, 1u, 2u, 3u, 7u, 31u, 32u, 255u, 256u, 0xFFFFu, 0x10000u, 0xFFFFFFu, 0x1000001u, 0x3FFFFFFFu,
    0x40000000u, 0x55555555u, 0x7FFFFFFEu, 0x7FFFFFFFu, 0x80000000u, 0x80000001u, 0xAAAAAAAAu,
    0xFFFF0000u, 0xFFFFFFFEu, 0xFFFFFFFFu);

uint scramble(uint v) {
    v = v * 2654435761u + 40503u;
    return (v + v / 65536u) * 2246822519u;
}

uint carried(uint a, uint b) { uint carry; uint sum = uaddCarry(a, b, carry); return sum * 2u + carry; }
uint borrowed(uint a, uint b) { uint borrow; uint rest = usubBorrow(a, b, borrow); return rest * 2u + borrow; }
uint highProduct(uint a, uint b) { uint high, low; umulExtended(a, b, high, low); return high + 3u * low; }
int highProduct(int a, int b) { int high, low; imulExtended(a, b, high, low); return high + 3 * low; }
uint exponentOf(float x) { int e; float fraction = frexp(x, e); return floatBitsToUint(fraction) + uint(e); }
uint lanes(uvec2 v) { return v.x + 65599u * v.y; }

uint operate(int row, uint a, uint b) {
    int s = int(a), t = int(b);
    int n = int(b % 32u);
    int count = int(b / 32u % uint(33 - n));
    uint nonzero = b == 0u ? 5u : b;
    int divisor = t == 0 || t == -1 ? -7 : t;
    float x = uintBitsToFloat(a % 0x7E000000u + 0x01000000u); // any normal number
    float small = float(s / 8192) * 0.125;
    uint result = 0u;
    switch (row) {
    case 0: result = a + b; break;
    case 1: result = a * b; break;
    case 2: result = -a; break;
    case 3: result = ~a; break;
    case 4: result = a & b; break;
    case 5: result = a | b; break;
    case 6: result = a ^ b; break;
    case 7: result = a << n; break;
    case 8: result = a >> n; break;
    case 9: result = uint(s >> n); break;
    case 10: result = a / nonzero; break;
    case 11: result = a % nonzero; break;
    case 12: result = uint(s / divisor); break;
    case 13: result = uint(s % divisor); break;
    case 14: result = a & 1u; break;
    case 15: result = a & 0xFFu; break;
    case 16: result = a & 0x7FFFFFFFu; break;
    case 17: result = a & 0x80000000u; break;
    case 18: result = a & 0xFF00FF00u; break;
    case 19: result = a & 0x807FFFFFu; break;
    case 20: result = a & 0x55555555u; break;
    case 21: result = a | 0x3F800000u; break;
    case 22: result = a ^ 0x80000001u; break;
    case 23: result = uint(s & 0xFF0); break;
    case 24: result = uint(s & -16); break;
    case 25: result = uint(s | 1); break;
    case 26: result = a >> 1; break;
    case 27: result = a >> 17; break;
    case 28: result = a >> 30; break;
    case 29: result = a >> 31; break;
    case 30: result = uint(s >> 1); break;
    case 31: result = uint(s >> 30); break;
    case 32: result = uint(s >> 31); break;
    case 33: result = a << 31; break;
    case 34: result = a >> 9 | 0x3F800000u; break;
    case 35: result = a << 8 | b & 0xFFu; break;
    case 36: result = (a & 0xFFFFu) >> 3; break;
    case 37: result = (a >> 8) % 7u; break;
    case 38: result = a / 3u; break;
    case 39: result = a / 16u; break;
    case 40: result = a / 0x80000000u; break;
    case 41: result = a / 0xC0000000u; break;
    case 42: result = a % 10u; break;
    case 43: result = a % 64u; break;
    case 44: result = uint(s % 8); break;
    case 45: result = uint(s % 7); break;
    case 46: result = uint(s % -3); break;
    case 47: result = uint(a < b) + 2u * uint(a <= b) + 4u * uint(a > 7u) + 8u * uint(b >= 0x80000000u); break;
    case 48: result = min(a, b); break;
    case 49: result = max(a, b); break;
    case 50: result = clamp(a, min(b, 9u), b); break;
    case 51: result = uint(min(s, t)); break;
    case 52: result = uint(max(s, t)); break;
    case 53: result = uint(clamp(s, min(t, 9), t)); break;
    case 54: result = uint(abs(s)); break;
    case 55: result = uint(sign(s)); break;
    case 56: result = uint(bitCount(a)); break;
    case 57: result = uint(findLSB(a)); break;
    case 58: result = uint(findMSB(a)); break;
    case 59: result = uint(findMSB(s)); break;
    case 60: result = bitfieldReverse(a); break;
    case 61: result = bitfieldExtract(a, n, count); break;
    case 62: result = uint(bitfieldExtract(s, n, count)); break;
    case 63: result = bitfieldInsert(a, b, n, count); break;
    case 64: result = bitfieldExtract(a, 7, 25); break;
    case 65: result = uint(bitfieldExtract(s, 4, 9)); break;
    case 66: result = bitfieldExtract(a, 0, 32); break;
    case 67: result = carried(a, b); break;
    case 68: result = borrowed(a, b); break;
    case 69: result = highProduct(a, b); break;
    case 70: result = uint(highProduct(s, t)); break;
    case 71: result = lanes((uvec2(a, b) ^ uvec2(b, 5u)) >> n); break;
    case 72: result = lanes(uvec2(a, b) & uvec2(0xF0u, 0xFFFu)); break;
    case 73: result = lanes(uvec2(ivec2(s, t) % 12)); break;
    case 74: result = floatBitsToUint(float(a)); break;
    case 75: result = floatBitsToUint(float(s)); break;
    case 76: result = uint(float(a >> 8 << 8)); break;
    case 77: result = floatBitsToUint(x); break;
    case 78: result = floatBitsToUint(-0.5 * x); break;
    case 79: result = floatBitsToUint(ldexp(float(s), n - 20)); break;
    case 80: result = exponentOf(x); break;
    case 81: result = floatBitsToUint(roundEven(small) + 0.25); break;
    case 82: result = floatBitsToUint(trunc(small) + 0.25); break;
    case 83: result = packHalf2x16(vec2(small, small * 0.00390625 * 0.00390625)); break;
    case 84: result = floatBitsToUint(unpackHalf2x16(a & 0xBFFFBFFFu | 0x04000400u).y); break;
    case 85: result = packUnorm4x8(unpackUnorm4x8(a)); break;
    case 86: result = packSnorm4x8(unpackSnorm4x8(a)); break;
    case 87: result = packUnorm2x16(unpackUnorm2x16(a)); break;
    case 88: result = packSnorm2x16(unpackSnorm2x16(a)); break;
    case 89: result = a & 1u << n; break;
    case 90: result = uint(1 << n & s); break;
    case 91: result = (a ^ b) & 1u; break;
    case 92: result = ((a >> 2) ^ (b >> 1)) % 2u; break;
    case 93: result = (s < 0 ? 16u : 8u) | b & 7u; break;
    case 94: result = uint(a > 0u) + 2u * uint(b <= 0u); break;
    }
    return result;
}

void main() {
    uint column = uint(gl_FragCoord.x);
    uint a = column < 576u ? EDGES[column / 24u] : scramble(column + seed * 4096u);
    uint b = column < 576u ? EDGES[column % 24u] : scramble(a) >> column % 3u * 12u;
    uint result = operate(int(gl_FragCoord.y), a, b);
    bytes = uvec4(result, result >> 8, result >> 16, result >> 24) & 255u;
}

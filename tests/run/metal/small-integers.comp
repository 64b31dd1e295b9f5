// Scalars of 8 and 16 bits promote to int, and every width wraps.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
struct Item { int seed; int wide[14]; };
layout(set = 0, binding = 0, std430) buffer Items { Item items[4]; };
void main() {
    uint i = gl_LocalInvocationIndex;
    int seed = items[i].seed + int(i) * 77;
    uint16_t big = uint16_t(65535 - seed);
    int16_t low = int16_t(-32768) + int16_t(i);
    int8_t tiny = int8_t(seed * 50);
    i16vec2 pair = i16vec2(low, 30000) * int16_t(seed);
    int64_t huge = int64_t(seed) << 61;
    items[i].wide = int[](
        int(big * big), int((big + big) >> 1), int(~big / uint16_t(3)), int(abs(low)), int(-low), int(low << 3),
        int(tiny * tiny), int(tiny % int8_t(-7)), int(sign(tiny)), int(min(tiny + tiny, int8_t(5))), int(pair.x + pair.y),
        int((huge * 5 + 0x7000000000000000l) >> 58), abs(int(0x80000000u + i)), int(uint8_t(seed) - uint8_t(200) > uint8_t(10)));
}

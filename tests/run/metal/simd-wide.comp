// Metal's threads exchange no 64-bit numbers, so these travel as pairs of words.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 16) in;
struct Item { uint seed; uint64_t results[4]; i64vec2 pairs[2]; };
layout(set = 0, binding = 0, std430) buffer Items { Item items[16]; };
void main() {
    uint i = gl_LocalInvocationIndex;
    uint64_t x = uint64_t(items[i].seed + i) * 0x9E3779B97F4A7C15ul;
    i64vec2 pair = i64vec2(x, x >> 9);
    items[i].results = uint64_t[](subgroupShuffleXor(x, 1u), subgroupAdd(x), subgroupExclusiveMin(x),
                                  uint64_t(subgroupAllEqual(x << 32)));
    items[i].pairs = i64vec2[](subgroupShuffleXor(pair, 2u), subgroupMax(pair));
}

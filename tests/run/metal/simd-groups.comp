// SIMD-group and quad functions, with the scans, clusters and ballots that Metal lacks.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 32) in;
struct Item { int seed; int results[24]; uvec4 masks[5]; };
layout(set = 0, binding = 0, std430) buffer Items { Item items[32]; };
void main() {
    uint i = gl_LocalInvocationIndex;
    int x = items[i].seed * 5 - int(i);
    bool odd = (x & 1) != 0;
    uvec4 votes = subgroupBallot(odd || gl_SubgroupInvocationID == 2u);
    items[i].results = int[](
        subgroupAdd(x), subgroupInclusiveAdd(x), subgroupExclusiveMul(x | 1), subgroupMin(x),
        subgroupInclusiveMax(x), subgroupExclusiveMin(x), subgroupExclusiveAnd(x), int(subgroupInclusiveXor(odd)),
        subgroupClusteredAdd(x, 2), subgroupClusteredMax(x, 4), subgroupShuffleXor(x, 3u), subgroupBroadcast(x, 1u),
        subgroupQuadSwapVertical(x), subgroupQuadBroadcast(x, 3u), int(subgroupAllEqual(odd)), int(subgroupAny(x > 9)),
        int(subgroupBallotBitCount(votes)), int(subgroupBallotExclusiveBitCount(votes)), int(subgroupBallotFindLSB(votes)),
        int(subgroupBallotFindMSB(votes)), int(subgroupInverseBallot(votes)), int(subgroupElect()),
        int(gl_SubgroupID), int(gl_NumSubgroups));
    uvec4 all = subgroupBallot(true);
    items[i].masks = uvec4[](gl_SubgroupEqMask, gl_SubgroupGeMask & all, gl_SubgroupGtMask & all, gl_SubgroupLeMask, gl_SubgroupLtMask);
}

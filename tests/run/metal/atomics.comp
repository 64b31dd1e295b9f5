// Atomics by the opcode's sign, on a vector's lane, in a padded array and in threadgroup memory.
#version 450
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std140) buffer Data { ivec4 lanes; uint padded[3]; uint winners; int least; uint total; };
shared uint count;
shared int claim;
void main() {
    uint i = gl_LocalInvocationIndex;
    if (i == 0u) { count = 0u; claim = 0; }
    memoryBarrierShared();
    barrier();
    atomicAdd(lanes[i % 4u], int(i));
    atomicOr(padded[i % 3u], 16u << i);
    atomicMin(least, 3 - int(i));
    if (atomicCompSwap(claim, 0, 1) == 0) atomicAdd(winners, 1u);
    atomicAdd(count, i);
    barrier();
    if (i == 0u) atomicAdd(total, count);
}

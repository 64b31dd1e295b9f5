// Every way in which a loop's bound is found, and counters that outlive their loops.
#version 450

layout(binding = 0) uniform Params { int limit; uint mask; float reach; float taps[5]; };
layout(constant_id = 0) const int STEPS = 3;
layout(location = 0) out ivec4 sums;

int upTo(int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += i;
    return sum;
}

int firstAbove(int floor, out int i) {
    for (i = 0; i < 9; i += 2)
        if (i * i > floor) return 1;
    return 0;
}

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int a = upTo(4) + upTo(6), b = 0, c = 0, d = 0, i;
    for (i = 0; i < 10 && i * i < p.x; i++) a++;
    a += i;
    for (i = 7; i >= 0; i -= 3) { if (i == p.y) continue; a += i; }
    a += i;
    for (uint k = 0u; k <= (mask & 7u); k++) b += int(k);
    for (int k = 0; k != STEPS * 2; k += 2) b += k;
    for (int k = 1; k < 40; k *= 3) b += k;
    for (int bits = p.x - 5; bits != 0; bits /= 2) b++;
    for (int k = 0; k < limit; k++) c += int(taps[k] * 3.0);
    for (int k = 0; float(k) < clamp(reach, 0.0, 6.0); k++) c++;
    for (int j = 0; j < 4; j++)
        for (int k = j; k < 4; k++) c += j ^ k;
    i = 0;
    while (i++ < 5) {
        switch (p.x + i & 3) {
        default: d += 2;
        case 1: continue;
        case 2: d += i; break;
        }
        if (d > 11) break;
    }
    d += i;
    i = 0;
    do d += i; while (++i < 3);
    for (float x = 0.0; x++ < 4.0;) d += int(x);
    for (uint n = 5u; n-- > 0u;) d += int(n);
    for (int k = 0; k + 2 < min(p.y, 7); k++) d += k;
    for (int k = min(p.x & 7, 5); k > 1; k--) { if (k == p.y) continue; d += int(taps[k - 1] * 3.0); }
    for (int k = p.y & 3; k < limit; k++) c += int(taps[k] * 5.0);
    d += firstAbove(p.x * 4, i);
    sums = ivec4(a, b, c, d + i);
}

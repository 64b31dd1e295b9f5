// More nesting, and longer rows of operators, than Skia's parser takes.
#version 450

layout(binding = 0) uniform Params { int rounds; };
layout(location = 0) out ivec4 sums;

#define TWICE(F, x) F(F(x))
#define EIGHT(F, x) TWICE(F, TWICE(F, TWICE(F, TWICE(F, x))))
#define GUARD(body) if (++n % 29 != p.x) { body sum += n; }
#define LOOP(body) for (int i = 0; i < rounds; i++) { body if (sum > 999) break; }
#define HORNER(v) (v * 3 + p.y) % 101
#define TERMS(v) v + p.x - n + 2 * p.y - 1 + sum - p.y + n - sum
#define BRANCH(rest) if (p.x == n) sum += 3; else if (p.y == n + 5) sum = n; else rest

int halve(int n) { return n / 2; }

int search(ivec2 p) {
    int n = 0, sum = 0;
    for (int round = 0; round < 3; round++) {
        EIGHT(GUARD, EIGHT(GUARD, if (p.y == 1) continue; if (p.y == 2) break; if (p.y == 3) return n;))
    }
    return sum;
}

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int n = 0, sum = 0;
    EIGHT(LOOP, EIGHT(GUARD, sum += p.y;))
    sums.x = (sum + search(p)) % 1000;
    sums.y = EIGHT(HORNER, EIGHT(HORNER, EIGHT(HORNER, EIGHT(HORNER, p.x))));
    sums.z = EIGHT(TERMS, p.x) + (p.x > 3 ? EIGHT(halve, EIGHT(halve, EIGHT(halve, p.x << 24))) : 7);
    n = sum % 7;
    EIGHT(BRANCH, EIGHT(BRANCH, EIGHT(BRANCH, EIGHT(BRANCH, sum = 1;))))
    sums.w = sum;
}

// A counter keeps its plain step only where the loop's test keeps it from wrapping.
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Data { int n; int results[6]; };
void main() {
    int top = 2147483647 - (n & 1), trips = 0;
    for (int i = top - 5; i <= top; i += 3) if (++trips == 4) break;
    results[0] = trips;
    for (int i = top - 4; i < top; i++) results[1] = i + 3;
    for (int i = -top + 2; i >= -top - 1; i--) { results[2] = i - 1; if (++trips == 9) break; }
    for (int i = 0; i < 3; i++) { i += top; results[3] = i + 2; if (++trips > 11) break; }
    for (int i = -3; i < 3; i++) results[4] += (i % 2) * 7 + (i << 30);
    for (int i = 0; i < 8; i++) results[5] += (i % 3) * 100 + i * 400000000;
}

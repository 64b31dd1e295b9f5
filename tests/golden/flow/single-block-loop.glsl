#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int step2 = 1;
    int n;
    while (true) {
        n = step2 * 2;
        if (n >= 10) break;
        step2 = n;
    }
    data.a = step2;
    data.b = n;
}

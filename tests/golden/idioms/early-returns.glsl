#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    if (data.a == data.b) return;
    int n = data.a;
    int n2;
    if (n < 0) {
        data.values[1] = n;
        n2 = 0;
    } else if (n > 9) {
        data.values[2] = n;
        n2 = 9;
    } else {
        n2 = n * n;
    }
    data.values[0] = n2 + 1;
    if (data.b > 3) return;
    data.values[3] = 1;
}

#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int step2 = 1;
    int product;
    while (true) {
        product = step2 * 2;
        if (product >= 10) break;
        step2 = product;
    }
    data.a = step2;
    data.b = product;
}

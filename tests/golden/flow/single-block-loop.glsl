#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int step = 1;
    int product;
    while (true) {
        product = step * 2;
        if (product >= 10) break;
        step = product;
    }
    data.a = step;
    data.b = product;
}

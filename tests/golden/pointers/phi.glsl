#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int n = data.b;
    int n2;
    int index;
    if (data.a < n) {
        n2 = 0;
        index = n & 7;
    } else {
        n2 = 1;
    }
    if (n2 == 0) {
        data.values[index] = 10;
    } else {
        data.a = 10;
    }
}

#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int n = data.b;
    if (data.a < n) {
        data.a = 1;
        if (n >= 0) {
            data.a = 2;
        }
    }
    data.b = 3;
}

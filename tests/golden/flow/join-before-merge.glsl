#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int n = data.a;
    if (n < data.b) {
        data.a = 1;
    } else if (n == 7) {
        return;
    }
    data.b = 2;
}

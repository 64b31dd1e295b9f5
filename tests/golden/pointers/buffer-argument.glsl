#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void bump(int index) {
    data.values[index]++;
}

void main() {
    bump(data.a & 7);
    bump(3);
}

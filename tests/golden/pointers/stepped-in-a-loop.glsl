#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int index = 0;
    for (int i = 0; i < 4; i++) {
        data.values[index] = i;
        index += 2;
    }
}

#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int x = data.a;
    int y = data.b;
    for (int i = 0; i < 5; i++) {
        int oldY = y;
        y = x;
        x = oldY;
    }
    data.a = x;
    data.b = y;
}

#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int next = 0;
    data.values[next] = data.a;
    next++;
    next++;
    data.values[next] = data.b;
    data.values[(data.a + data.b) & 7] *= 3;
    data.a = data.b - data.a;
    int oldNext = next;
    next++;
    data.b = oldNext * next;
}

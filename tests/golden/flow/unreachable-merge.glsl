#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

int larger(int p, int q) {
    if (p < q) {
        return q;
    }
    return p;
}

void main() {
    data.a = larger(data.a, data.b);
}

#version 460

layout(constant_id = 3) const int COUNT = 2;

layout(local_size_x = 1) in;

struct Row {
    int COUNT;
    int items[COUNT];
};

shared Row from;
shared Row to;

void main() {
    to.COUNT = from.COUNT;
    for (int i = 0; i < COUNT; i++) {
        to.items[i] = from.items[i];
    }
}

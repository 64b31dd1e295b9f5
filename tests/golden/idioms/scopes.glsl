#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int previous;
    for (int i = 0; i < 8; i++) {
        int chosen;
        if (data.values[i] > 0) {
            chosen = 1;
        } else {
            chosen = 2;
        }
        ivec2 pair;
        pair.x = chosen;
        pair.y = i;
        if (i > 0) {
            data.values[i] += previous;
        }
        previous = pair.x * pair.y;
    }
    int carried;
    switch (data.a & 1) {
        case 0: {
            int inner = data.b * 2;
            data.b = inner + inner;
            carried = inner;
        }
        default:
            if ((data.a & 1) == 0) {
                data.a = carried;
            }
            break;
    }
}

#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    int a;
    int b;
    int values[8];
} data;

void main() {
    int n = data.b;
    int amount = 5;
    switch (data.a & 7) {
        case 1:
            data.a = 10;
        default:
            amount = n * 2;
        case 2:
        case 3:
            data.b = amount;
            break;
        case 4:
            break;
    }
}

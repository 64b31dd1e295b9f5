// Two blocks with one binding are one buffer, so a store through either shows through the other.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Signed { int numbers[]; };
layout(binding = 0) buffer Unsigned { uint words[]; };

void main() {
    int before = numbers[0];
    words[0] = 77u;
    numbers[1] = numbers[0] - before;
    numbers[2] = 5;
    words[2] += 1u;
    numbers[3] = numbers[2];
}

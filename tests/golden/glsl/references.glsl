#version 460
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Node;

layout(local_size_x = 1) in;

layout(push_constant) uniform Push {
    Node head;
} push;

layout(buffer_reference, std430, buffer_reference_align = 8) buffer Node {
    Node next;
    float weight;
};

void main() {
    push.head.weight += push.head.next.weight;
}

#version 460

layout(input_attachment_index = 1, set = 0, binding = 3) uniform subpassInput scene;

layout(location = 0) out vec4 colour;

void main() {
    colour = subpassLoad(scene);
}

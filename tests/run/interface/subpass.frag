// Subpass inputs, which OpenGL fetches from textures.
#version 450

layout(input_attachment_index = 0, set = 0, binding = 1) uniform subpassInput albedo;
layout(input_attachment_index = 1, set = 0, binding = 0) uniform isubpassInput material;

layout(location = 0) out vec4 colour;

void main()
{
    colour = subpassLoad(albedo) * vec4(subpassLoad(material));
}

#version 460
#extension GL_ARB_sparse_texture2 : require

layout(set = 0, binding = 0) uniform sampler2D image;

layout(location = 0) out vec4 colour;

void main() {
    vec4 texel;
    colour = sparseTexelsResidentARB(sparseTextureARB(image, gl_PointCoord, texel, 1.0))
        ? texel
        : vec4(0.0);
}

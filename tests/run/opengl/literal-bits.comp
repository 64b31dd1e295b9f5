// Mesa's ES takes bits from a literal as if it had 16 of them.
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Results { ivec4 fields[16]; };

void main() {
    int i = int(gl_LocalInvocationIndex);
    fields[i] = ivec4(bitfieldExtract(uvec2(11u, 0xFFFFFFFBu), i, 7),
                      bitfieldExtract(ivec2(65536, 0x7FFFFFFF), i, 7));
}

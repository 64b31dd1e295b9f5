// Numbers of 8 and 16 bits.
#version 450

#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(location = 0) out vec4 color;

void main() {
    i16vec2 p = i16vec2(gl_FragCoord.xy) * 3001s;
    uint8_t level = uint8_t(p.x >> 3) + uint8_t(200);
    float16_t shade = float16_t(gl_FragCoord.x) * 0.3hf + 1000.0hf;
    uint16_t bits = float16BitsToUint16(shade);
    color = vec4(float(p.y / 5s) / 1000.0, float(level / uint8_t(3)) / 16.0, shade - 1000.0hf,
                 float(unpack8(bits).x % uint8_t(16)));
}

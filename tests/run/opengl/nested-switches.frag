// A continue out of two switches.
#version 450
layout(location = 0) out vec4 colour;

void main() {
    int x = int(gl_FragCoord.x), sum = 0;
    for (int i = 0; i < 3; i++) {
        switch (i & 1) {
        case 0:
            switch (x & 3) {
            case 1:
                sum += 1;
                continue;
            case 2:
                sum += 2;
            }
            sum += 10;
        }
        sum += 100;
    }
    colour = vec4(sum);
}

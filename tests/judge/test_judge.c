/* test-judge TARGET...: every count of valid outputs rests on the judges, so each must be seen to
 * accept what is right and reject what is wrong, afresh and from its cache. */
#include <stdlib.h>
#include <string.h>

#include "judge/judge.h"
#include "support/file.h"

#define VULKAN "#version 460\nlayout(location = 0) out vec4 c;\n"
#define OPENGL "#version 330\nout vec4 c;\n"
#define WEBGL "#version 100\nuniform int n;\n"
#define REMAINDER "half4 main(float2 p) { return half4(int(p.x) % 2); }"

static const struct {
    const char *target, *stage, *source;
    const char *complaint; /* a part of it; NULL where the source is valid */
} rows[] = {
    {"glsl", "frag", VULKAN "void main() { c = gl_FragCoord; }", NULL},
    {"glsl", "vert", VULKAN "void main() { c = gl_FragCoord; }", "gl_FragCoord"},
    {"glsl", "frag", VULKAN "uniform vec4 loose; void main() { c = loose; }", "outside a block"},
    {"glsl", "frag", VULKAN "void f(); void main() { f(); }", "No function definition"},
    {"glsl", "frag", OPENGL "void main() {}", "#version"},
    {"glsl330", "frag", OPENGL "uniform vec4 loose; void main() { c = loose; }", NULL},
    {"glsl330", "vert", OPENGL "void main() { c = vec4(gl_VertexIndex); }", "gl_VertexIndex"},
    {"essl100", "vert", WEBGL "void main() { gl_Position = vec4(n / 2); }", NULL},
    {"essl100", "vert", WEBGL "void main() { gl_Position = vec4(n % 2); }", "%"},
    {"sksl", "frag", "half4 main(float2 p) { return half4(1); }", NULL},
    {"sksl", "frag", REMAINDER, "%"},
    {"sksl", "frag", "#version 300\n" REMAINDER, "#version"},
    {"sksl300", "frag", "#version 300\n" REMAINDER, NULL},
    {"sksl300", "frag", "#version 300\nhalf4 main(float2 p) { discard; }", "discard"},
    {"msl", "comp", "#include <metal_stdlib>\nkernel void k(device float *x [[buffer(0)]]) {}",
     NULL},
    {"msl", "comp", "#include <metal_stdlib>\nkernel void k() { vec4 v; }", "vec4"},
};

enum { ROW_COUNT = sizeof rows / sizeof *rows };

static void check_target(const char *target, const char *cache, int *passed, int *failed)
{
    Submission submissions[ROW_COUNT] = {0};
    for (size_t i = 0; i < ROW_COUNT; i++)
        if (strcmp(rows[i].target, target) == 0)
            submissions[i] = (Submission){.source = rows[i].source, .stage = rows[i].stage};
    judge_sources(target, submissions, ROW_COUNT, cache);
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (!submissions[i].source)
            continue;
        const char *error = submissions[i].error;
        bool right = rows[i].complaint ? error && strstr(error, rows[i].complaint) : !error;
        if (!right)
            printf("wrong verdict (%s) on:\n%s\n", error ? error : "ok", rows[i].source);
        ++*(right ? passed : failed);
        free(submissions[i].error);
    }
}

int main(int argc, char **argv)
{
    char *cache = make_temp_folder();
    int passed = 0, failed = 0;
    for (int round = 0; round < 2; round++)
        for (int i = 1; i < argc; i++)
            check_target(argv[i], cache, &passed, &failed);
    remove_folder(cache);
    free(cache);
    printf("judges: %d passed, %d failed\n", passed, failed);
    return failed || !passed;
}

/* The stages that a pipeline needs beside the one under test. They hand on what they are given:
 * attribute 0 is the position, and those that follow are the scene's input locations in turn. */
#include "glslang.h"
#include "program.h"

static const char *type_of(const Location *location)
{
    static const char *const types[] = {
        [SCALAR_UINT] = "uvec4", [SCALAR_INT] = "ivec4", [SCALAR_FLOAT] = "vec4"};
    return types[location->kind];
}

static const Module *compile(SpvExecutionModel stage, Text *declarations, Text *body)
{
    return compile_glsl(FORMAT("#version 460\n%svoid main() { %s }\n", text_string(declarations),
                               text_string(body)),
                        stage, CANNOT_RUN);
}

static const Module *vertex_partner(const Locations *varyings)
{
    Text head = {.context = arena()}, body = {.context = arena()};
    text_add(&head, "layout(location = 0) in vec4 corner;\n");
    text_add(&body, "gl_Position = corner; gl_PointSize = 2.0 + corner.x;");
    for (uint32_t i = 0; i < varyings->count; i++) {
        const Location *varying = varyings->items[i];
        text_format(&head, "layout(location = %u) in %s given%u;\n", i + 1, type_of(varying), i);
        text_format(&head, "layout(location = %u) out %s handed%u;\n", varying->location,
                    type_of(varying), i);
        text_format(&body, "handed%u = given%u;", i, i);
    }
    return compile(SpvExecutionModelVertex, &head, &body);
}

/* The levels are fractional, so that the kinds of spacing differ. */
static const Module *control_partner(const Locations *varyings)
{
    Text head = {.context = arena()}, body = {.context = arena()};
    text_format(&head, "layout(vertices = %d) out;\n#define AT gl_InvocationID\n", PATCH_SIZE);
    text_add(&body, "gl_out[AT].gl_Position = gl_in[AT].gl_Position;"
                    "gl_out[AT].gl_PointSize = gl_in[AT].gl_PointSize;"
                    "gl_TessLevelOuter = float[](2.3, 1.6, 1.2, 2.7);"
                    "gl_TessLevelInner = float[](1.4, 2.1);");
    for (uint32_t i = 0; i < varyings->count; i++) {
        const Location *varying = varyings->items[i];
        text_format(&head, "layout(location = %u) in %s given%u[];\n", varying->location,
                    type_of(varying), i);
        text_format(&head,
                    varying->per_patch ? "layout(location = %u) patch out %s handed%u;\n"
                                       : "layout(location = %u) out %s handed%u[];\n",
                    varying->location, type_of(varying), i);
        text_format(&body,
                    varying->per_patch ? "handed%u = given%u[0];" : "handed%u[AT] = given%u[AT];",
                    i, i);
    }
    return compile(SpvExecutionModelTessellationControl, &head, &body);
}

Partners make_partners(const Scene *scene)
{
    Partners partners = {0};
    Locations varyings = gather_locations(&scene->inputs);
    if (scene->stage != SpvExecutionModelVertex)
        APPEND(partners, vertex_partner(&varyings));
    if (scene->stage == SpvExecutionModelTessellationEvaluation)
        APPEND(partners, control_partner(&varyings));
    if (scene->stage == SpvExecutionModelTessellationControl)
        APPEND(partners, compile_glsl("#version 460\nlayout(triangles) in;\nvoid main() {}\n",
                                      SpvExecutionModelTessellationEvaluation, CANNOT_RUN));
    return partners;
}

/* What OpenGL has in place of Vulkan's own resources and built-ins. */
#include "emit/glsl/writer.h"
#include "emit/identifier.h"
#include "lower/combine.h"
#include "lower/image_access.h"
#include "tree/pass.h"

/* ---- Specialization constants ---- */

static bool is_taken(const Program *program, const Variable *constant, const char *name)
{
    for (uint32_t i = 0; i < constant->index; i++) {
        const Variable *earlier = program->globals.items[i];
        if (earlier->storage == STORAGE_SPEC_CONSTANT && strcmp(earlier->emitted, name) == 0)
            return true;
    }
    return strncmp(name, "SPEC", strlen("SPEC")) == 0 ||
           is_listed(&glsl_finish_rules.keywords, name);
}

/* A macro replaces its name everywhere, so only one in capitals, which no word of GLSL's has, can
 * stay as it is. */
static void name_macro(Program *program, Variable *constant)
{
    const char *name = constant->name ? legal_identifier(program->context, constant->name) : NULL;
    uint32_t id = decoration_or(constant->decorations, SpvDecorationSpecId, 0);
    if (!name)
        constant->emitted = arena_format(program->context, "SPEC%u", id);
    else if (strpbrk(name, "abcdefghijklmnopqrstuvwxyz") || is_taken(program, constant, name))
        constant->emitted = arena_format(program->context, "SPEC%u_%s", id, name + (*name == '_'));
    else
        constant->emitted = name;
    constant->binding->macro = constant->emitted;
}

/* ---- Built-ins ---- */

/* After early tests nothing reads a fragment's depth, and ES forbids writing it. */
static void drop_ignored_depth(const Glsl *glsl)
{
    if (!glsl->is_es || !find_mode(glsl->program, SpvExecutionModeEarlyFragmentTests))
        return;
    Variable *depth = find_builtin(glsl->program, STORAGE_OUTPUT, SpvBuiltInFragDepth);
    if (depth) {
        depth->storage = STORAGE_PRIVATE;
        depth->name = "ignoredDepth";
    }
}

/* ---- Push constants ---- */

static void make_plain_uniform(Variable *push_constants)
{
    push_constants->binding->added_kind = SPVLIFT_KIND_PUSH_CONSTANT;
    push_constants->storage = STORAGE_UNIFORM;
    push_constants->is_anonymous = false;
}

void lower_for_opengl(Program *program, Glsl *glsl)
{
    RUN(combine_samplers, program);
    RUN(lower_demotions, program);
    RUN(branch_on_indices, program, glsl);
    if (glsl->is_es && glsl->target->version <= 300)
        RUN(branch_on_aggregates, program);
    if (glsl->stage == VERT)
        RUN(lower_draw_parameters, program, glsl);
    drop_ignored_depth(glsl);
    bool has_storage_image = false;
    FOR_EACH (Variable, global, program->globals) {
        const Type *type = without_arrays(global->type);
        if (global->storage == STORAGE_SPEC_CONSTANT)
            name_macro(program, global);
        if (global->storage == STORAGE_PUSH_CONSTANT)
            make_plain_uniform(global);
        if (type->kind != TYPE_IMAGE && type->kind != TYPE_SAMPLED_IMAGE)
            continue;
        has_storage_image |= type->image.is_storage;
        if (type->image.dim == SpvDim1D)
            global->binding->declared =
                with_innermost(program->context, global->type, declared_image_type(glsl, type));
    }
    if (has_storage_image)
        RUN(infer_image_access, program); /* ES wants most declared as only read or only written */
}

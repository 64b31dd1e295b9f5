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

/* The uniforms that say where a draw starts. One that ends up unused is not declared. */
typedef struct Draw {
    bool has_parameters; /* gl_BaseVertex and gl_BaseInstance */
    Variable *vertex, *instance;
} Draw;

static Variable *new_draw_uniform(Program *program, spvlift_kind kind)
{
    Variable *uniform = new_global(program, STORAGE_UNIFORM, INT_TYPE, spvlift_kind_name(kind));
    uniform->binding->added_kind = kind;
    return uniform;
}

static Expr *int_builtin(Program *program, const char *pattern)
{
    return expr_intrinsic(program, pattern, INT_TYPE, NULL, NULL);
}

static Expr *base_instance(Program *program, const Draw *draw)
{
    return draw->has_parameters ? int_builtin(program, "gl_BaseInstance$*")
                                : expr_variable(program, draw->instance);
}

/* gl_BaseVertex is 0 in a draw without indices, where Vulkan has the first vertex. */
static Expr *base_vertex(Program *program, const Draw *draw)
{
    Expr *given = expr_variable(program, draw->vertex);
    return draw->has_parameters ? expr_binary(program, OP_ADD, INT_TYPE,
                                              int_builtin(program, "gl_BaseVertex$*"), given)
                                : given;
}

static uint32_t builtin_read_by(const Expr *expr)
{
    if (expr->op == OP_CONVERT && is_integer(expr->type) && expr->type->bits == 32)
        expr = expr->args[0];
    return expr->op == OP_VARIABLE ? builtin_of(expr->variable->decorations) : NO_BUILTIN;
}

/* HLSL counts instances from 0, as OpenGL does, and so arrives as this difference. */
static void count_from_zero(Site *site, Expr *expr)
{
    if (expr->op == OP_SUBTRACT && builtin_read_by(expr->args[0]) == SpvBuiltInInstanceIndex &&
        builtin_read_by(expr->args[1]) == SpvBuiltInBaseInstance)
        *expr =
            *expr_convert(site->program, expr->type, int_builtin(site->program, "gl_InstanceID$*"));
}

static void read_draw_parameter(Site *site, Expr *expr)
{
    Program *program = site->program;
    Expr *value = NULL;
    switch (expr->op == OP_VARIABLE ? builtin_read_by(expr) : NO_BUILTIN) {
    case SpvBuiltInInstanceIndex:
        value = expr_binary(program, OP_ADD, INT_TYPE, int_builtin(program, "gl_InstanceID$*"),
                            base_instance(program, site->state));
        break;
    case SpvBuiltInBaseInstance:
        value = base_instance(program, site->state);
        break;
    case SpvBuiltInBaseVertex:
        value = base_vertex(program, site->state);
        break;
    default:
        return;
    }
    *expr = *expr_convert(program, expr->type, value);
}

static void lower_draw_parameters(Glsl *glsl)
{
    Program *program = glsl->program;
    bool is_needed = false;
    FOR_EACH (Variable, global, program->globals) {
        uint32_t builtin = builtin_of(global->decorations);
        if (builtin != SpvBuiltInInstanceIndex && builtin != SpvBuiltInBaseInstance &&
            builtin != SpvBuiltInBaseVertex)
            continue;
        if (!is_integer(global->type) || !is_scalar(global->type))
            REFUSE(program, global->place, "a draw's parameter must be an integer");
        require(glsl, FEATURE_ES3_BUILTIN, global->place);
        global->storage = STORAGE_PRIVATE;
        global->is_kept = false;
        is_needed = true;
    }
    if (!is_needed)
        return;
    Draw draw = {.has_parameters = is_core(glsl, FEATURE_DRAW_PARAMETERS)};
    draw.instance = new_draw_uniform(program, SPVLIFT_KIND_BASE_INSTANCE);
    draw.vertex = new_draw_uniform(program, draw.has_parameters ? SPVLIFT_KIND_FIRST_VERTEX
                                                                : SPVLIFT_KIND_BASE_VERTEX);
    visit_exprs(program, count_from_zero, NULL);
    visit_exprs(program, read_draw_parameter, &draw);
}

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
    RUN(branch_on_indices, program, glsl);
    if (glsl->is_es && glsl->target->version <= 300)
        RUN(branch_on_aggregates, program);
    if (glsl->stage == VERT)
        lower_draw_parameters(glsl);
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

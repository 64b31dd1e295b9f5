/* Settles how each global will be declared. */
#include "emit/glsl/writer.h"

bool is_per_vertex(const Glsl *glsl, const Variable *variable)
{
    if (variable->type->kind != TYPE_ARRAY || !is_stage_io(variable) ||
        has_block_decoration(variable, SpvDecorationPatch))
        return false;
    if (variable->storage == STORAGE_OUTPUT)
        return glsl->stage & (TESC | MESHES);
    return glsl->stage & (PATCHES | GEOM) ||
           has_block_decoration(variable, SpvDecorationPerVertexKHR);
}

bool has_block_decoration(const Variable *variable, SpvDecoration kind)
{
    const Type *type = without_arrays(variable->type);
    return has_decoration(variable->decorations, kind) ||
           (type->kind == TYPE_STRUCT && type->count &&
            has_decoration(type->record->members[0].decorations, kind));
}

bool is_laid_out(const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    return is_buffer(variable) || (variable->storage == STORAGE_WORKGROUP &&
                                   type->kind == TYPE_STRUCT && type->record->is_block);
}

bool is_block(const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    return is_laid_out(variable) ||
           (is_stage_io(variable) && type->kind == TYPE_STRUCT && type->record->is_block);
}

/* ---- Initializers ---- */

static bool can_initialize(const Variable *global, void *state)
{
    const Glsl *glsl = state;
    if (global->storage == STORAGE_WORKGROUP)
        return true;
    if (global->storage == STORAGE_OUTPUT && glsl->stage & (TESC | MESHES))
        REFUSE(glsl->program, global->place,
               "GLSL cannot initialize an output that several invocations share");
    return global->storage != STORAGE_OUTPUT && is_constant_expression(global->initializer);
}

static void lower_initializers(Glsl *glsl)
{
    Program *program = glsl->program;
    FOR_EACH (Variable, global, program->globals) {
        if (global->storage == STORAGE_WORKGROUP && global->initializer) {
            require(glsl, FEATURE_NULL_INITIALIZER, global->place);
            global->initializer = expr_intrinsic(program, "{}", global->type, NULL, NULL);
        } else if (global->initializer && global->storage >= STORAGE_UNIFORM) {
            REFUSE(program, global->place, "a uniform with an initializer is not supported");
        }
    }
    move_initializers(program, can_initialize, glsl);
}

/* ---- Blocks without a name ---- */

static bool names_all_members(const Type *block)
{
    for (uint32_t i = 0; i < block->count; i++)
        if (!block->record->members[i].name)
            return false;
    return block->count > 0;
}

/* A block keeps the look that its author gave it, unless another has the same members. */
static void choose_anonymous_blocks(Program *program)
{
    uint32_t mark = new_mark(program);
    FOR_EACH (Variable, global, program->globals) {
        if (!is_block(global))
            continue;
        Struct *record = without_arrays(global->type)->record;
        if (record->mark == mark) {
            ((Variable *)record->note)->is_anonymous = false;
            continue;
        }
        record->mark = mark;
        record->note = global;
        global->is_anonymous =
            !global->name && global->type->kind == TYPE_STRUCT && names_all_members(global->type);
    }
}

/* ---- Arrays of vertices ---- */

static Expr *map_element(Site *site, Expr *place)
{
    (void)site;
    return place->op == OP_VARIABLE ? NULL : place;
}

/* They are declared without a size, and so cannot be used whole. */
static void split_vertex_arrays(Glsl *glsl)
{
    Program *program = glsl->program;
    uint32_t mark = new_mark(program);
    FOR_EACH (Variable, global, program->globals)
        if (is_per_vertex(glsl, global))
            global->mark = mark;
    remap_places(program, mark, map_element, NULL);
}

void lower_globals(Program *program, Glsl *glsl)
{
    lower_initializers(glsl);
    if (glsl->stage & (PATCHES | GEOM | MESHES))
        split_vertex_arrays(glsl);
    if (glsl->is_vulkan)
        choose_anonymous_blocks(program);
}

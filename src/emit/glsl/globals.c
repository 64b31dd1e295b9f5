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
    return is_buffer(variable) ||
           (variable->storage == STORAGE_WORKGROUP && variable->binding->block_name);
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
    return global->storage <= STORAGE_PRIVATE && is_constant_expression(global->initializer);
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

/* A payload's location only tells a call which one it means. */
static void number_payloads(Program *program)
{
    uint32_t count = 0;
    FOR_EACH (Variable, global, program->globals)
        if (global->storage >= STORAGE_RAY_PAYLOAD && global->storage < STORAGE_INPUT)
            global->binding->position = count++;
}

static bool is_shared_block(const Variable *global)
{
    const Type *type = without_arrays(global->type);
    return global->storage == STORAGE_WORKGROUP && type->kind == TYPE_STRUCT &&
           type->record->is_block;
}

/* Blocks in workgroup memory all start at its first byte. One alone is as good as a struct. */
static void name_shared_blocks(Program *program)
{
    uint32_t count = 0;
    FOR_EACH (Variable, global, program->globals)
        count += is_shared_block(global);
    for (uint32_t i = 0, named = 0; count > 1 && i < program->globals.count; i++) {
        Variable *global = program->globals.items[i];
        if (!is_shared_block(global))
            continue;
        if (global->initializer)
            REFUSE(program, global->place, "GLSL cannot initialize a block in workgroup memory");
        global->binding->block_name = arena_format(program->context, "SharedView%u", named++);
    }
}

void lower_globals(Program *program, Glsl *glsl)
{
    lower_initializers(glsl);
    if (glsl->stage & GROUPS)
        name_shared_blocks(program);
    if (glsl->stage & RAYS)
        number_payloads(program);
    if (glsl->stage & (PATCHES | GEOM | MESHES))
        split_vertex_arrays(glsl);
    if (glsl->is_vulkan)
        choose_anonymous_blocks(program);
}

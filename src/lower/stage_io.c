#include "lower/stage_io.h"

#include "base/text.h"
#include "lower/lower.h"
#include "tree/effects.h"

enum { MOST_LOCATIONS = 256, MOST_DUAL_SOURCES = 2 };

/* The parts of a variable, down to those that are variables now. */
typedef struct Part {
    Variable *leaf;
    struct Part *parts;
} Part;

typedef struct Flattener {
    Program *program;
    const Variable *whole;
    uint32_t next_location, leaf_count;
    uint32_t mark;
    Part *roots;      /* by a global's index */
    bool *is_indexed; /* likewise */
} Flattener;

/* How a part is called in the source, and in the reflection: `light_color`, `light.color`. */
typedef struct Names {
    const char *identifier, *path;
} Names;

static bool is_user_io(const Variable *variable)
{
    return is_stage_io(variable) && builtin_of(variable->decorations) == NO_BUILTIN;
}

static void drop_marked_globals(Program *program, uint32_t mark)
{
    uint32_t count = 0;
    FOR_EACH (Variable, global, program->globals)
        if (global->mark != mark)
            program->globals.items[count++] = global;
    program->globals.count = count;
    renumber_globals(program);
}

/* ---- Leaving the entry point ---- */

static void assign_before_return(Site *site, Stmt *stmt)
{
    const Stmt *model = site->state;
    Program *program = site->program;
    if (stmt->kind == STMT_RETURN)
        insert_before(stmt, stmt_assign(program, clone_expr(program, model->target),
                                        clone_expr(program, model->value)));
}

void assign_on_exit(Program *program, const Expr *target, const Expr *value)
{
    Stmt *model = stmt_assign(program, clone_expr(program, target), clone_expr(program, value));
    Site site = {.program = program, .function = program->entry, .state = model};
    visit_block_stmts(&site, program->entry->body, assign_before_return);
    if (!ends_in_jump(program->entry->body))
        append(program->entry->body, model);
}

/* ---- Flattening ---- */

static const char *joined(Context *context, const char *outer, char separator, const char *inner)
{
    if (!outer || !*outer || !inner)
        return inner ? inner : outer;
    return arena_format(context, "%s%c%s", outer, separator, inner);
}

static Names part_names(Context *context, Names names, const Type *type, uint32_t index)
{
    if (type->kind == TYPE_STRUCT) {
        const char *name = type->record->members[index].name;
        /* `in.color` says all that `in.vertex_color` would. */
        const char *outer = type->record->is_block && name && *name ? NULL : names.identifier;
        return (Names){joined(context, outer, '_', name), joined(context, names.path, '.', name)};
    }
    return (Names){names.identifier ? arena_format(context, "%s%u", names.identifier, index) : NULL,
                   arena_format(context, "%s[%u]", names.path ? names.path : "", index)};
}

static Variable *new_leaf(Flattener *flattener, const Type *type, const Decoration *decorations,
                          Names names)
{
    Program *program = flattener->program;
    Variable *leaf = new_global(program, flattener->whole->storage, type, names.identifier);
    leaf->binding->name = names.path;
    leaf->is_kept = flattener->whole->is_kept;
    leaf->memory = flattener->whole->memory;
    leaf->decorations = decorations;
    if (flattener->next_location != UINT32_MAX)
        leaf->decorations = with_decoration(program->context, decorations, SpvDecorationLocation,
                                            flattener->next_location++);
    return leaf;
}

static Part split(Flattener *flattener, const Type *type, const Decoration *decorations,
                  Names names)
{
    Context *context = flattener->program->context;
    if (!is_aggregate(type) && type->kind != TYPE_MATRIX)
        return (Part){.leaf = new_leaf(flattener, type, decorations, names)};
    flattener->leaf_count += type->count > MOST_LOCATIONS ? MOST_LOCATIONS * 8 : type->count + 1;
    if (flattener->leaf_count >= MOST_LOCATIONS * 8)
        REFUSE(flattener->program, flattener->whole->place, "the stage has too many locations");
    if (type->kind == TYPE_ARRAY && type->length)
        REFUSE(
            flattener->program, flattener->whole->place,
            "a specialization constant cannot size a stage's input or output; fix it with --spec");

    Part whole = {.parts = NEW_ARRAY(context, Part, type->count)};
    for (uint32_t i = 0; i < type->count; i++) {
        const Decoration *own =
            type->kind == TYPE_STRUCT ? type->record->members[i].decorations : NULL;
        flattener->next_location =
            decoration_or(own, SpvDecorationLocation, flattener->next_location);
        whole.parts[i] =
            split(flattener, part_type(type, i), merge_decorations(context, decorations, own),
                  part_names(context, names, type, i));
    }
    return whole;
}

static bool is_computed_part(const Expr *access)
{
    const Type *base = access->args[0]->type;
    return access->op == OP_INDEX && base->kind != TYPE_VECTOR &&
           (access->args[1]->op != OP_CONSTANT || access->args[1]->bits >= base->count);
}

static void find_computed_part(Site *site, Expr *expr)
{
    Flattener *flattener = site->state;
    const Variable *root = is_access(expr) && is_computed_part(expr) ? root_variable(expr) : NULL;
    if (root && root->mark == flattener->mark)
        flattener->is_indexed[root->index] = true;
}

static void use_private_copy(Site *site, Expr *expr)
{
    Variable *const *copies = site->state;
    if (expr->op == OP_VARIABLE && is_stage_io(expr->variable) && copies[expr->variable->index])
        expr->variable = copies[expr->variable->index];
}

static void copy_indexed_variables(const Flattener *flattener, uint32_t global_count)
{
    Program *program = flattener->program;
    Variable **copies = NEW_ARRAY(program->context, Variable *, program->globals.count);
    uint32_t count_before = program->globals.count;
    for (uint32_t i = 0; i < global_count; i++) {
        const Variable *global = program->globals.items[i];
        if (!flattener->is_indexed[i])
            continue;
        copies[i] = new_global(program, STORAGE_PRIVATE, global->type, global->name);
        copies[i]->memory = global->memory;
    }
    if (program->globals.count == count_before)
        return;
    visit_exprs(program, use_private_copy, copies);
    for (uint32_t i = 0; i < global_count; i++) {
        if (!copies[i])
            continue;
        Expr *global = expr_variable(program, program->globals.items[i]);
        if (global->variable->storage == STORAGE_INPUT)
            prepend(program->entry->body, stmt_set(program, copies[i], global));
        else
            assign_on_exit(program, global, expr_variable(program, copies[i]));
    }
}

static const Part *find_part(const Flattener *flattener, const Expr *place)
{
    if (place->op == OP_VARIABLE)
        return &flattener->roots[place->variable->index];
    const Part *outer = find_part(flattener, place->args[0]);
    return &outer->parts[place->op == OP_MEMBER ? place->member : place->args[1]->bits];
}

static Expr *map_to_leaf(Site *site, Expr *place)
{
    const Expr *base = place;
    while (is_access(base) && base->args[0]->type->kind == TYPE_VECTOR)
        base = base->args[0];
    Variable *leaf = find_part(site->state, base)->leaf;
    return leaf ? rebase_place(site->program, place, base, expr_variable(site->program, leaf))
                : NULL;
}

void flatten_stage_io(Program *program)
{
    Flattener flattener = {.program = program, .mark = new_mark(program)};
    uint32_t count = program->globals.count;
    for (uint32_t i = 0; i < count; i++) {
        Variable *global = program->globals.items[i];
        if (!is_user_io(global) ||
            (!is_aggregate(global->type) && global->type->kind != TYPE_MATRIX))
            continue;
        if (!flattener.roots) {
            flattener.roots = NEW_ARRAY(program->context, Part, count);
            flattener.is_indexed = NEW_ARRAY(program->context, bool, count);
        }
        program->place = global->place;
        global->mark = flattener.mark;
        flattener.whole = global;
        flattener.next_location =
            decoration_or(global->decorations, SpvDecorationLocation, UINT32_MAX);
        flattener.roots[i] = split(&flattener, global->type, global->decorations,
                                   (Names){global->name, global->name});
    }
    if (!flattener.roots)
        return;
    visit_exprs(program, find_computed_part, &flattener);
    copy_indexed_variables(&flattener, count);
    remap_places(program, flattener.mark, map_to_leaf, &flattener);
    drop_marked_globals(program, flattener.mark);
}

/* ---- Components ---- */

static uint32_t first_component(const Variable *variable)
{
    return decoration_or(variable->decorations, SpvDecorationComponent, 0);
}

/* Where the vector for a variable's location is kept, or NULL if it has no such location. */
static Variable **shared_vector(Variable **vectors, const Variable *variable)
{
    uint32_t location = decoration_or(variable->decorations, SpvDecorationLocation, UINT32_MAX);
    uint32_t source = decoration_or(variable->decorations, SpvDecorationIndex, 0);
    bool is_known = location < MOST_LOCATIONS && source < MOST_DUAL_SOURCES;
    return is_known ? &vectors[location * MOST_DUAL_SOURCES + source] : NULL;
}

static Expr *map_to_lanes(Site *site, Expr *place)
{
    Program *program = site->program;
    const Expr *base = access_base(place);
    Expr *vector = expr_variable(program, *shared_vector(site->state, base->variable));
    Expr *lanes = expr_lanes(program, vector, first_component(base->variable), base->type->count);
    return rebase_place(program, place, base, lanes);
}

static void join_vector(Program *program, Variable *vector, Variable *variable)
{
    uint32_t first = first_component(variable);
    const Type *scalar = component_type(vector->type);
    if (!is_scalar_or_vector(variable->type) || component_type(variable->type) != scalar ||
        first > MOST_LANES - variable->type->count)
        REFUSE(program, variable->place, "the variables of one location do not make one vector");
    if (first + variable->type->count > vector->type->count)
        vector->type = vector_type(scalar, first + variable->type->count);
    vector->is_kept |= variable->is_kept;
    vector->memory |= variable->memory;
    vector->name = joined(program->context, vector->name, '_', variable->name);
}

void merge_components(Program *program, Storage storage)
{
    Variable **vectors = NULL;
    uint32_t count = program->globals.count;
    for (uint32_t i = 0; i < count; i++) {
        const Variable *global = program->globals.items[i];
        if (global->storage != storage || !first_component(global) ||
            !is_scalar_or_vector(global->type))
            continue;
        if (!vectors)
            vectors = NEW_ARRAY(program->context, Variable *, MOST_LOCATIONS * MOST_DUAL_SOURCES);
        Variable **vector = shared_vector(vectors, global);
        if (!vector || *vector)
            continue;
        program->place = global->place;
        *vector = new_global(program, storage, global->type, NULL);
        (*vector)->decorations =
            without_decoration(program->context, global->decorations, SpvDecorationComponent);
    }
    if (!vectors)
        return;

    uint32_t mark = new_mark(program);
    for (uint32_t i = 0; i < count; i++) {
        Variable *global = program->globals.items[i];
        Variable **vector = global->storage == storage ? shared_vector(vectors, global) : NULL;
        if (vector && *vector) {
            join_vector(program, *vector, global);
            global->mark = mark;
        }
    }
    remap_places(program, mark, map_to_lanes, vectors);
    drop_marked_globals(program, mark);
    order_functions(program);
}

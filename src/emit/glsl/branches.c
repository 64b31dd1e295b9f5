/* What the older versions can choose only with an `if`: an element of an array of resources, a part
 * of a colour, and in WebGL a struct or an array. */
#include "emit/glsl/writer.h"
#include "lower/statements.h"
#include "lower/unfold.h"

enum { MOST_ELEMENTS = 32, MOST_COPIES = 4096 };

/* ---- Computed indices ---- */

/* Whether it picks among the elements of a variable, as opposed to something inside one. */
static bool picks_element(const Expr *expr)
{
    const Expr *base = expr;
    while (base->op == OP_INDEX && base->args[0]->type->kind == TYPE_ARRAY)
        base = base->args[0];
    return base != expr && base->op == OP_VARIABLE;
}

static bool may_be_restricted(const Expr *expr)
{
    const Variable *root = expr->op == OP_INDEX ? root_variable(expr) : NULL;
    if (!root || is_constant_expression(expr->args[1]))
        return false;
    return root->storage == STORAGE_OUTPUT ||
           ((is_handle(root->type) || is_buffer(root)) && picks_element(expr));
}

Feature index_feature(const Glsl *glsl, const Expr *expr)
{
    if (!may_be_restricted(expr))
        return FEATURE_NONE;
    const Variable *root = root_variable(expr);
    const Type *element = without_arrays(root->type);
    if (root->storage == STORAGE_OUTPUT)
        return glsl->stage == FRAG && builtin_of(root->decorations) == NO_BUILTIN
                   ? FEATURE_DYNAMIC_IMAGE
                   : FEATURE_NONE;
    bool is_image = element->kind == TYPE_IMAGE && element->image.is_storage &&
                    element->image.dim != SpvDimSubpassData;
    return is_image || root->storage == STORAGE_STORAGE_BUFFER ? FEATURE_DYNAMIC_IMAGE
                                                               : FEATURE_DYNAMIC_RESOURCE;
}

typedef struct Brancher {
    const Glsl *glsl;
    uint32_t copies;
} Brancher;

/* An access on the way to a place whose index the target needs fixed, or NULL. */
static Expr *restricted_access(const Site *site, Expr *place)
{
    const Brancher *brancher = site->state;
    for (; is_access(place); place = place->args[0]) {
        const Type *array = place->args[0]->type;
        bool is_fixed = array->kind != TYPE_ARRAY || (array->count && !array->length);
        if (!is_available(brancher->glsl, index_feature(brancher->glsl, place)) && is_fixed &&
            array->count <= MOST_ELEMENTS && brancher->copies < MOST_COPIES)
            return place;
    }
    return NULL;
}

/* In an expression that is such a place, or else in one of its operands. */
static Expr *restricted_operand(const Site *site, Expr *expr)
{
    Expr *access = restricted_access(site, expr);
    for (uint32_t i = 0; !access && !is_access(expr) && i < expr->count; i++)
        access = restricted_access(site, expr->args[i]);
    return access;
}

/* Replaces a statement by a copy for each element, of which the index picks one. */
static void branch(Site site, Stmt *stmt)
{
    Program *program = site.program;
    Expr *access = stmt->target ? restricted_access(&site, stmt->target) : NULL;
    access = access ? access : restricted_operand(&site, stmt->value);
    if (!access)
        return;
    site.stmt = stmt;
    const Expr *index = make_repeatable(&site, access->args[1]);
    uint32_t count = access->args[0]->type->count;
    ((Brancher *)site.state)->copies += count;
    Block *chain = new_block(program, NULL), *rest = chain;
    for (uint32_t i = 0; i < count; i++) {
        Block *arm = rest;
        access->args[1] = expr_constant(program, INT_TYPE, i);
        if (i + 1 < count) {
            Expr *test = expr_compare(program, OP_EQUAL, clone_expr(program, index),
                                      expr_constant(program, index->type, i));
            Stmt *choice = append(rest, new_stmt(program, STMT_IF, test));
            arm = choice->body;
            rest = choice->other;
        }
        branch(site, append_copy(program, arm, stmt));
    }
    replace_by_block(stmt, chain);
}

static void branch_beforehand(Site *site, Expr *value)
{
    hoist(site, value);
    branch(*site, site->stmt->previous);
}

static bool is_whole_value(const Stmt *stmt, const Expr *expr)
{
    return stmt->kind <= STMT_EVALUATE && stmt->value == expr;
}

static bool is_needed_in_place(const Expr *operation, uint32_t operand)
{
    return is_handle(operation->args[operand]->type) || is_written_operand(operation, operand) ||
           operation->op == OP_ARRAY_LENGTH;
}

/* Leaves only a statement's own target or value to be branched on. */
static void branch_on_operands(Site *site, Expr *expr)
{
    for (uint32_t i = is_access(expr); i < expr->count; i++)
        if (!is_needed_in_place(expr, i) && restricted_access(site, expr->args[i]))
            branch_beforehand(site, expr->args[i]);
    if (is_access(expr) || expr->op == OP_TEXEL || is_handle(expr->type) ||
        !restricted_operand(site, expr))
        return;
    for (uint32_t i = 0; i < expr->count; i++)
        if (!is_needed_in_place(expr, i) && !is_constant_expression(expr->args[i]))
            make_repeatable(site, expr->args[i]);
    if (!is_whole_value(site->stmt, expr))
        branch_beforehand(site, expr);
}

static void branch_on_stmt(Site *site, Stmt *stmt)
{
    if (stmt->target && restricted_access(site, stmt->target) && !is_simple(stmt->value))
        branch_beforehand(site, stmt->value);
    if (stmt->kind <= STMT_EVALUATE)
        branch(*site, stmt);
    else if (stmt->value && restricted_access(site, stmt->value))
        branch_beforehand(site, stmt->value);
}

void branch_on_indices(Program *program, const Glsl *glsl)
{
    if (!program->uses[OP_INDEX] || (!glsl->is_es && is_core(glsl, FEATURE_DYNAMIC_RESOURCE)))
        return;
    FOR_EACH (Variable, global, program->globals) {
        bool is_colour = global->storage == STORAGE_OUTPUT && glsl->stage == FRAG;
        bool is_resource = is_handle(global->type) || is_buffer(global);
        if (is_colour || (is_resource && global->type->kind == TYPE_ARRAY)) {
            visit_unfolding(program,
                            &(Unfolding){may_be_restricted, branch_on_operands, branch_on_stmt},
                            &(Brancher){glsl, 0});
            return;
        }
    }
}

/* ---- `?:` ---- */

static bool chooses_aggregate(const Expr *expr)
{
    return expr->op == OP_SELECT && is_aggregate(expr->type);
}

static void branch_on_choice(Site *site, Expr *expr)
{
    if (!chooses_aggregate(expr))
        return;
    Program *program = site->program;
    Variable *result = new_local(program, site->function, expr->type, NULL);
    Stmt *choice = stmt_guard(program, expr->args[0], stmt_set(program, result, expr->args[1]));
    append(choice->other, stmt_set(program, result, expr->args[2]));
    insert_before(site->stmt, choice);
    *expr = *expr_variable(program, result);
}

void branch_on_aggregates(Program *program)
{
    if (program->uses[OP_SELECT])
        visit_unfolding(program, &(Unfolding){chooses_aggregate, branch_on_choice, NULL}, NULL);
}

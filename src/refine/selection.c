/* Between an `if` that only chooses a value, and `?:`. fold_operation makes `&&` and `||` of it. */
#include "refine/refiner.h"

/* Beyond this many nodes, an `if` reads better than `?:`. */
enum { LARGEST_CHOICE = 48 };

static Stmt *only_assignment(const Block *block)
{
    Stmt *only = only_stmt(block);
    return only && only->kind == STMT_ASSIGN && as_temporary(only->target) ? only : NULL;
}

static bool can_choose(const Stmt *selection, const Expr *a, const Expr *b)
{
    uint32_t largest = a->type == BOOL_TYPE ? LARGEST_EXPRESSION : LARGEST_CHOICE;
    return a->type->kind <= TYPE_MATRIX && a->op != OP_UNDEFINED && b->op != OP_UNDEFINED &&
           expr_size(selection->value) + expr_size(a) + expr_size(b) <= largest && !is_impure(a) &&
           !is_impure(b) && !is_impure(selection->value);
}

static bool is_test_of(const Expr *condition, const Variable *variable)
{
    return is_variable(condition->op == OP_NOT ? condition->args[0] : condition, variable);
}

static void become_assignment(Refiner *refiner, Stmt *selection, Expr *target, Expr *value)
{
    usage_of(refiner, target->variable)->writes--;
    selection->kind = STMT_ASSIGN;
    selection->target = target;
    selection->value = value;
    selection->body = selection->other = NULL;
    selection->note = NULL;
}

/* `t = a; if (t) t = b;` */
static void merge_short_circuit(Refiner *refiner, Stmt *selection, Stmt *first, Stmt *second)
{
    bool is_and = (selection->value->op != OP_NOT) == (second->block == selection->body);
    Expr *value = expr_binary(refiner->program, is_and ? OP_AND : OP_OR, BOOL_TYPE,
                              remove_stmt(first)->value, second->value);
    usage_of(refiner, second->target->variable)->reads--;
    become_assignment(refiner, selection, second->target, value);
    refiner->changed = true;
}

/* `t = a; if (c) t = b;` */
static bool merge_with_default(Refiner *refiner, Stmt *selection, Stmt *chosen)
{
    const Variable *temporary = chosen->target->variable;
    Stmt *preset = selection->previous;
    if (!preset || assigned_variable(preset) != temporary || mentions(chosen->value, temporary) ||
        !can_choose(selection, chosen->value, preset->value))
        return false;
    if (is_test_of(selection->value, temporary)) {
        merge_short_circuit(refiner, selection, preset, chosen);
        return true;
    }
    if (mentions(selection->value, temporary) || !is_movable(preset->value) ||
        usage_of(refiner, temporary)->writes != 2)
        return false;
    Expr *fallback = remove_stmt(preset)->value;
    bool is_first = chosen->block == selection->body;
    become_assignment(refiner, selection, chosen->target,
                      expr_select(refiner->program, selection->value,
                                  is_first ? chosen->value : fallback,
                                  is_first ? fallback : chosen->value));
    return true;
}

bool merge_selection(Refiner *refiner, Stmt *selection)
{
    Stmt *yes = only_assignment(selection->body);
    Stmt *no = only_assignment(selection->other);
    refiner->program->place = selection->place;
    if (yes && is_empty(selection->other))
        return merge_with_default(refiner, selection, yes);
    if (no && is_empty(selection->body))
        return merge_with_default(refiner, selection, no);
    if (!yes || !no || yes->target->variable != no->target->variable ||
        !can_choose(selection, yes->value, no->value))
        return false;
    become_assignment(refiner, selection, yes->target,
                      expr_select(refiner->program, selection->value, yes->value, no->value));
    return true;
}

/* ---- Once the rounds are over ---- */

typedef struct Arm {
    const Stmt *selection;
    const Variable *local;
    uint32_t budget; /* of statements to look at */
} Arm;

static bool jumps_out(const Stmt *jump, const Stmt *selection)
{
    const Stmt *stmt = jump;
    while (stmt != selection && stmt != jump->jump)
        stmt = parent_stmt(stmt);
    return stmt == selection;
}

/* Whether a block cannot leave the arm early, and only ever stores to all of the local. */
static bool only_stores(Arm *arm, const Block *block)
{
    FOR_EACH_STMT (stmt, block) {
        if (!arm->budget || (is_jump(stmt) && jumps_out(stmt, arm->selection)) ||
            (stmt->value && mentions(stmt->value, arm->local)) ||
            (stmt->target && stmt->target->count && mentions(stmt->target, arm->local)))
            return false;
        arm->budget--;
        if ((stmt->body && !only_stores(arm, stmt->body)) ||
            (stmt->other && !only_stores(arm, stmt->other)))
            return false;
    }
    return true;
}

/* The store of a literal to a temporary that is all of an arm, or NULL. */
static Stmt *default_store(const Block *arm)
{
    Stmt *store = only_assignment(arm);
    return store && is_literal(store->value) ? store : NULL;
}

void preset_default(Refiner *refiner, Stmt *selection)
{
    Stmt *store = default_store(selection->other);
    if (!store && negates_well(selection->value))
        store = default_store(selection->body);
    const Stmt *parent = parent_stmt(selection);
    if (!store || (parent && parent->kind == STMT_IF && only_stmt(parent->other) == selection))
        return;
    const Variable *temporary = store->target->variable;
    const Block *busy = store->block == selection->body ? selection->other : selection->body;
    if (is_empty(busy) || assigned_variable(busy->last) != temporary ||
        mentions(selection->value, temporary) ||
        !only_stores(&(Arm){selection, temporary, 4 * FARTHEST_NEIGHBOUR}, busy))
        return;
    insert_before(selection, remove_stmt(store));
    if (is_empty(selection->body))
        invert_if(refiner->program, selection);
}

/* Whether a statement is an `if` with that test, and with only a few stores that leave it true. */
static bool is_same_guard(const Stmt *guard, const Expr *condition)
{
    if (!guard || guard->kind != STMT_IF || !is_empty(guard->other) ||
        !same_expr(guard->value, condition) || !is_movable(condition))
        return false;
    uint32_t count = 0;
    FOR_EACH_STMT (store, guard->body)
        if (++count > FARTHEST_NEIGHBOUR || store->kind != STMT_ASSIGN || is_impure(store->value) ||
            is_impure(store->target) || reads_place(condition, store->target))
            return false;
    return true;
}

void split_selection(Refiner *refiner, Stmt *assignment)
{
    Program *program = refiner->program;
    const Variable *variable = assigned_variable(assignment);
    Expr **args = assignment->value->args;
    if (!variable || !variable->is_temporary || assignment->value->op != OP_SELECT ||
        is_variable(args[1], variable) == is_variable(args[2], variable))
        return;
    bool keeps_if_true = is_variable(args[1], variable);
    Expr *condition = keeps_if_true ? expr_not(program, args[0]) : args[0];
    Stmt *store = stmt_assign(program, assignment->target, args[keeps_if_true ? 2 : 1]);
    if (is_same_guard(assignment->previous, condition)) {
        append(assignment->previous->body, store);
        refiner->changed = true;
    } else {
        insert_before(assignment, stmt_guard(program, condition, store));
    }
    remove_stmt(assignment);
}

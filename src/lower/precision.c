#include "lower/precision.h"

#include "tree/walk.h"

/* ---- Relaxed precision ---- */

/* Where a value's precision comes from: nowhere, as for a literal, or a flag that is set if it is
 * medium. */
typedef const bool *Source;
static const bool is_never_relaxed = false;

static bool has_precision(const Type *type)
{
    return without_arrays(type)->scalar != TYPE_BOOL;
}

/* Whether an operation only passes its operands on, which loses nothing at any precision. */
static bool only_moves(const Expr *expr)
{
    return is_access(expr) || expr->op == OP_CONSTRUCT || expr->op == OP_SELECT ||
           expr->op == OP_SELECT_LANES || expr->op == OP_COMBINE || expr->op == OP_NON_UNIFORM;
}

static bool gives_precision(const Expr *expr, uint32_t operand)
{
    bool only_first = is_access(expr) || is_image_op(expr->op) || expr->op == OP_COMBINE ||
                      (expr->op >= OP_SHIFT_LEFT && expr->op <= OP_BIT_EXTRACT);
    return has_precision(expr->args[operand]->type) && (operand == 0 || !only_first);
}

static Source settle(Expr *expr)
{
    if (expr->op == OP_VARIABLE)
        return &expr->variable->is_relaxed;
    Source highest = NULL;
    bool has_literal = false;
    for (uint32_t i = 0; i < expr->count; i++) {
        Source source = settle(expr->args[i]);
        if (!gives_precision(expr, i))
            continue;
        has_literal |= !source;
        if (source && (!highest || (*highest && !*source)))
            highest = source;
    }
    if (expr->op == OP_CALL)
        return &expr->callee->is_relaxed;
    if (expr->op == OP_MEMBER)
        return &is_never_relaxed;
    bool is_harmless = expr->flags & EXPR_RELAXED || (only_moves(expr) && !has_literal);
    if (highest && *highest && !is_harmless)
        *(bool *)highest = false;
    return highest;
}

static void settle_stmt(Site *site, Stmt *stmt)
{
    (void)site;
    if (stmt->value)
        settle(stmt->value);
    if (stmt->target)
        settle(stmt->target);
}

static bool has_relaxed(const Variables *variables)
{
    FOR_EACH (Variable, variable, *variables)
        if (variable->is_relaxed)
            return true;
    return false;
}

void keep_precision(Program *program)
{
    bool is_needed = has_relaxed(&program->globals);
    FOR_EACH (Function, function, program->functions)
        is_needed = is_needed || function->is_relaxed || has_relaxed(&function->locals);
    if (is_needed)
        visit_stmts(program, settle_stmt, NULL);
}

/* ---- NoContraction ---- */

/* Only floats can be contracted. */
static bool holds_precise(const Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++)
        if (holds_precise(expr->args[i]))
            return true;
    return expr->flags & EXPR_PRECISE && expr->type->scalar == TYPE_FLOAT;
}

/* Computes an expression beforehand, or the operands of one that has no value or is a place. */
static void hoist_precise(Site *site, Expr *expr, bool is_place)
{
    if (!holds_precise(expr))
        return;
    if (!is_place && expr->type != VOID_TYPE && !is_handle(expr->type) && expr->op != OP_CALL) {
        hoist(site, expr)->is_precise = true;
        return;
    }
    for (uint32_t i = 0; i < expr->count; i++)
        hoist_precise(site, expr->args[i],
                      is_written_operand(expr, i) || (is_place && i == 0 && is_access(expr)));
}

static void declare_in_stmt(Site *site, Stmt *stmt)
{
    Variable *assigned = stmt->target ? root_variable(stmt->target) : NULL;
    if (stmt->target)
        hoist_precise(site, stmt->target, true);
    if (!stmt->value)
        return;
    if (assigned && assigned->storage == STORAGE_LOCAL && stmt->value->op != OP_CALL &&
        holds_precise(stmt->value)) {
        assigned->is_precise = true;
        assigned->is_temporary = false;
    } else {
        hoist_precise(site, stmt->value, false);
    }
}

void declare_precise(Program *program)
{
    if (program->expr_flags & EXPR_PRECISE)
        visit_stmts(program, declare_in_stmt, NULL);
}

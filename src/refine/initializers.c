/* Drops the initializers that nothing reads: Tint and naga give one to every variable. */
#include "refine/liveness.h"
#include "refine/refiner.h"

/* They stand first in a function, at the place of their variable. */
static bool is_initializer(const Stmt *stmt)
{
    const Variable *local = stmt ? assigned_variable(stmt) : NULL;
    return local && local->storage == STORAGE_LOCAL && local->place == stmt->place &&
           (is_literal(stmt->value) || stmt->value->op == OP_VARIABLE);
}

static bool is_default_value(const Stmt *initializer)
{
    const Expr *constant = uniform_constant(initializer->value);
    return initializer->value->op == OP_ZERO || (constant && constant->bits == 0);
}

void drop_dead_initializers(Refiner *refiner)
{
    Stmt *next = refiner->function->body->first;
    if (!is_initializer(next) || !is_literal(next->value))
        return;
    Liveness liveness;
    start_liveness(&liveness, refiner->program, refiner->function, true);
    while (is_initializer(next)) {
        Stmt *first = next;
        while (is_initializer(next) && track(&liveness, next->target->variable))
            next = next->next;
        if (!solve_liveness(&liveness))
            return;
        for (Stmt *stmt = first; stmt != next; stmt = stmt->next)
            if (!stmt->note && (is_default_value(stmt) || is_temporary(stmt->target->variable)))
                remove_stmt(stmt);
        clear_batch(&liveness);
    }
}

/* A global may not start from every value in every target. */
#include "lower/lower.h"

typedef struct Mover {
    uint32_t moved; /* marks the globals that the entry point now assigns */
    bool is_needed;
} Mover;

static void check_operand(Site *site, Expr *expr)
{
    Mover *mover = site->state;
    if (expr->op == OP_VARIABLE)
        mover->is_needed |= expr->variable->mark == mover->moved;
    else if (expr->op == OP_ZERO || expr->op == OP_UNDEFINED)
        mover->is_needed |= !is_zero_short(expr->type);
}

void move_initializers(Program *program, bool (*can_initialize)(const Variable *, void *),
                       void *state)
{
    Mover mover = {.moved = new_mark(program)};
    Site site = {.program = program, .state = &mover};
    Stmt *last = NULL;
    FOR_EACH (Variable, global, program->globals) {
        if (!global->initializer || global->storage == STORAGE_SPEC_CONSTANT)
            continue;
        program->place = global->place;
        mover.is_needed = !can_initialize(global, state);
        visit_expr(&site, global->initializer, check_operand);
        if (!mover.is_needed)
            continue;
        Stmt *store = stmt_set(program, global, global->initializer);
        last = last ? insert_after(last, store) : prepend(program->entry->body, store);
        global->initializer = NULL;
        global->mark = mover.moved;
        if (global->storage == STORAGE_CONSTANT)
            global->storage = STORAGE_PRIVATE; /* with no `memory`: it never changes again */
    }
}

/* What the passes that turn expressions into statements, or copy statements, have in common. */
#ifndef SPVLIFT_LOWER_STATEMENTS_H
#define SPVLIFT_LOWER_STATEMENTS_H

#include "tree/walk.h"

typedef bool ExprTest(const Expr *expr);

/* Whether the test holds of the expression or of anything in it. */
bool contains(const Expr *expr, ExprTest *test);

/* Gives an operation locals in place of the written operands that pass the test, and copies them
 * back afterwards. It must not stand under a lazy operand. */
void copy_back_operands(Site *site, Expr *operation, ExprTest *test);

/* Appends a copy of a statement. Its jumps out of itself keep their targets. */
Stmt *append_copy(Program *program, Block *block, const Stmt *stmt);

/* `for (int name = 0; name < trips; name++)`, before the site's statement. Returns the loop. */
Stmt *insert_trips(const Site *site, const char *name, uint32_t trips);

/* The counter of a loop that has the form which insert_trips gives. */
static inline Variable *counter_of(const Stmt *loop)
{
    return assigned_variable(loop->other->last);
}

#endif

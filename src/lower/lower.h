/* The lowerings that most targets need. Each closes one gap between the tree and a language, and
 * returns at once where the program has nothing for it to do. */
#ifndef SPVLIFT_LOWER_LOWER_H
#define SPVLIFT_LOWER_LOWER_H

#include "tree/walk.h"

/* ---- Control flow ---- */

/* Leaves only what C can say: no scope, a continuing block only where a `for` or a `do` can hold
 * it, and each break and continue aimed at the innermost statement that takes one. A longer jump
 * sets a flag. Without `can_continue_in_switch`, a continue inside a switch is such a jump. */
void lower_control_flow(Program *program, bool can_continue_in_switch);

/* ---- Operations ---- */

typedef struct Rewrite {
    Op op;
    ExprVisitor *rewrite;
} Rewrite;

/* Applies each row to its operation, all in one walk, with `state` as the site's. What a rewrite
 * builds is not rewritten again. */
void rewrite_operations(Program *program, const Rewrite *rows, uint32_t count, void *state);

/* Rows for rewrite_operations. */

/* OP_ZERO and OP_UNDEFINED as constructors of zeros; a matrix's has one scalar. A large array that
 * a statement assigns is filled by a loop. */
void expand_zero(Site *site, Expr *expr);
/* OP_AND and OP_OR of vectors as a constructor of their lanes. */
void split_vector_logic(Site *site, Expr *expr);
/* OP_SELECT_LANES as a constructor of `?:`. */
void split_select_lanes(Site *site, Expr *expr);

/* For a rewrite that needs an operand more than once. Unless all operands are cheap and pure, it
 * moves the operation into a function, so that they are still evaluated once and in their place.
 * Returns the operation where it now is; its operands may then be cloned freely. Run
 * order_functions afterwards, as rewrite_operations does. */
Expr *with_simple_operands(Site *site, Expr *expr, const char *function_name);

/* ---- Variables ---- */

/* Gives a global the type that the target declares it with. That may differ in the signedness or
 * width of its integers, also inside arrays; each use converts. */
void retype_global(Program *program, Variable *global, const Type *type);

/* For targets where a block is no type: a block that is read or written whole goes member by
 * member, and its values get a plain struct. `is_block` picks the globals. */
void split_block_values(Program *program, bool (*is_block)(const Variable *global));

#endif

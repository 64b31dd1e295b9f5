/* A walk for rewrites that put statements before the one that they are in. */
#ifndef SPVLIFT_LOWER_UNFOLD_H
#define SPVLIFT_LOWER_UNFOLD_H

#include "tree/walk.h"

typedef struct Unfolding {
    /* Whether `visit` may hoist this operation or its operands. */
    bool (*needs_statements)(const Expr *expr);
    ExprVisitor *visit;
    StmtVisitor *visit_stmt; /* after its own operands; may be NULL */
} Unfolding;

/* Like visit_exprs, but a `?:`, `&&` or `||` that might skip such an operation first becomes an
 * `if`. Functions that the walk adds are not visited. */
void visit_unfolding(Program *program, const Unfolding *unfolding, void *state);
/* Only unfolds, and only in the site's statement. */
void unfold_operands(const Site *site, bool (*needs_statements)(const Expr *expr));

/* Hoists `value` unless it is_simple, and returns it. It may then be cloned. */
Expr *make_repeatable(Site *site, Expr *value);
/* Hoists a place's indices, so that a clone of it is the same place whatever is written between.
 * With `keeps_locals`, an index that is a whole local stays. */
void pin_place(Site *site, Expr *place, bool keeps_locals);
/* Lets the site's assignment to part of a variable be made lane by lane, of clones. */
void prepare_split_store(Site *site, Stmt *store);

#endif

/* Works out integer and boolean expressions, scalars and vectors, whose leaves are known. */
#ifndef SPVLIFT_TREE_EVALUATE_H
#define SPVLIFT_TREE_EVALUATE_H

#include "tree/expr.h"

/* The literal that a variable holds, or NULL. */
typedef const Expr *KnownValue(void *state, const Variable *variable);

/* A new literal, or NULL if the result is unknown or undefined. `known` may be NULL. */
Expr *evaluate(Program *program, const Expr *expr, KnownValue *known, void *state);

#endif

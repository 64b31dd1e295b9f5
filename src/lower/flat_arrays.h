/* Indexing an array of arrays that is held in one. */
#ifndef SPVLIFT_LOWER_FLAT_ARRAYS_H
#define SPVLIFT_LOWER_FLAT_ARRAYS_H

#include "tree/expr.h"

/* `row * length + column`, as an int. `row` may be NULL. */
Expr *flat_index(Program *program, Expr *row, uint32_t length, Expr *column);

#endif

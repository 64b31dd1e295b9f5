/* For targets in which signed overflow is undefined, and so is `%` of a negative number. */
#ifndef SPVLIFT_LOWER_OVERFLOW_H
#define SPVLIFT_LOWER_OVERFLOW_H

#include "tree/tree.h"

/* Makes each signed sum, difference, product, negation and left shift that may wrap an unsigned one
 * between casts. A scalar narrower than an int is taken to be promoted to one, as in C.
 *
 * Sets EXPR_NO_SIGNED_WRAP on a signed OP_ABS that never meets the least integer, and on a signed
 * OP_MODULO or OP_REMAINDER whose operands are never negative. */
void avoid_signed_overflow(Program *program);
/* Only sets that flag on OP_MODULO and OP_REMAINDER. */
void mark_natural_remainders(Program *program);

#endif

#ifndef SPVLIFT_LOWER_FIXED_LENGTHS_H
#define SPVLIFT_LOWER_FIXED_LENGTHS_H

#include "tree/tree.h"

/* For passes that build an array's length into the code: makes a plain constant of each
 * specialization constant that a length depends on, so that no host can change it behind their
 * back. With `only_nested`, only the lengths in arrays of arrays count. */
void fix_lengths(Program *program, bool only_nested);

#endif

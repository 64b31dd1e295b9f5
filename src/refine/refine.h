/* Rewrites for the reader, the same for every target. Results stay the same to the bit. */
#ifndef SPVLIFT_REFINE_REFINE_H
#define SPVLIFT_REFINE_REFINE_H

#include "tree/tree.h"

/* Takes the tree as structurize.h describes it. */
void refine(Program *program);

#endif

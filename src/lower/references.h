/* For targets that pass a written argument by a reference into the invocation's own memory. */
#ifndef SPVLIFT_LOWER_REFERENCES_H
#define SPVLIFT_LOWER_REFERENCES_H

#include "tree/tree.h"

/* Copies a written operand through a local where a reference would not do: the lane of a vector,
 * shared memory, part of a struct that has a byte layout, or a global that the callee also uses.
 * The places of atomics stay. */
void prepare_references(Program *program);

#endif

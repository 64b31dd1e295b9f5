/* SPIR-V matches inputs and outputs location by location, and most targets variable by variable. */
#ifndef SPVLIFT_LOWER_VARYINGS_H
#define SPVLIFT_LOWER_VARYINGS_H

#include "tree/tree.h"

/* Each is asked about a part of an input or output that is no built-in. */
typedef struct VaryingRules {
    /* Whether it has an outer array of vertices, which each of its pieces then has too. */
    bool (*is_per_vertex)(const void *state, const Variable *variable);
    /* Whether a struct or an array is taken apart. */
    bool (*splits)(const void *state, const Variable *variable, const Type *part);
    /* How many lanes the one vector at a location has, in which all the scalars and vectors at
     * that location then lie. 0 leaves them as they are. */
    uint32_t (*lanes)(const void *state, const Variable *variable, uint32_t location);
    const void *state;
    bool splits_matrices; /* into columns, wherever they are */
} VaryingRules;

/* Replaces inputs and outputs by their pieces, each with its own Location and interpolation.
 * They must have no initializers. */
void reshape_varyings(Program *program, const VaryingRules *rules);

#endif

/* For targets in which a texture never holds its sampler. A variable of a sampled image keeps its
 * type, and stands for the texture alone. */
#ifndef SPVLIFT_LOWER_SAMPLERS_H
#define SPVLIFT_LOWER_SAMPLERS_H

#include "tree/expr.h"

/* Good until another pass marks variables. */
typedef struct Samplers {
    Variables variables;
    uint32_t first_mark;
} Samplers;

/* Adds a sampler for each global and parameter that is a sampled image. A global one has that
 * image as its binding's `texture`. Each call must then go through pass_samplers. */
Samplers add_samplers(Program *program);

/* These two repeat the indices of a combined sampler. */
Expr *sampler_of(Program *program, const Samplers *samplers, const Expr *sampled_image);
void pass_samplers(Program *program, const Samplers *samplers, Expr *call);

#endif

/* For targets that have only combined samplers. */
#ifndef SPVLIFT_LOWER_COMBINE_H
#define SPVLIFT_LOWER_COMBINE_H

#include "tree/tree.h"

/* Gives each texture a combined sampler for each sampler that it is used with, or one for itself if
 * there is none. A function that takes textures or samplers takes their combinations instead. The
 * new globals' bindings say what they stand for. */
void combine_samplers(Program *program);

#endif

/* The options that move a position from Vulkan's clip space into another. */
#ifndef SPVLIFT_LOWER_POSITION_H
#define SPVLIFT_LOWER_POSITION_H

#include "tree/tree.h"

/* Serves SPVLIFT_FLIP_Y and SPVLIFT_GL_DEPTH wherever a vertex is finished. In a linked pipeline,
 * only the last stage that has a position does. */
void adjust_position(Program *program);

#endif

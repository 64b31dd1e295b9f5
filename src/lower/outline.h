/* Moving statements into a function of their own. */
#ifndef SPVLIFT_LOWER_OUTLINE_H
#define SPVLIFT_LOWER_OUTLINE_H

#include "tree/walk.h"

/* Leaves in the block a call, and a test for each jump that the statements made out of it. Jumps
 * must be as lower_control_flow leaves them. The locals become parameters; with `keeps_counters`,
 * not those that count its loops. Call order_functions afterwards. */
void outline_block(const Site *site, Block *block, bool keeps_counters);

#endif

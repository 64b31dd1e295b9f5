/* For targets in which the members of a block can be named as globals are. */
#ifndef SPVLIFT_LOWER_INSTANCE_NAMES_H
#define SPVLIFT_LOWER_INSTANCE_NAMES_H

#include "tree/tree.h"

/* Makes anonymous each buffer that only wraps one member, which the namer then calls by the
 * buffer's name: `nodes[i]`, and not `nodes.items[i]`. So too each that `is_cbuffer`. No such
 * block may be used as a whole. */
void drop_instance_names(Program *program);

#endif

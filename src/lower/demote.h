/* For targets whose discard may let the invocation run on, and even store. */
#ifndef SPVLIFT_LOWER_DEMOTE_H
#define SPVLIFT_LOWER_DEMOTE_H

#include "tree/tree.h"

/* Where running on could show, a discard is followed by a return. Where that does not end the
 * invocation, a flag keeps it from storing to buffers and images, and from looping for ever. A
 * demotion sets the same flag. Each discard becomes an evaluation of the intrinsic `pattern`. */
void guard_discards(Program *program, const char *pattern);

#endif

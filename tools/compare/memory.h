/* Each module is compared in a process of its own, so memory comes from one arena that is never
 * released. */
#ifndef SPVLIFT_COMPARE_MEMORY_H
#define SPVLIFT_COMPARE_MEMORY_H

#include "base/array.h"
#include "base/text.h"

Context *arena(void);

#define MAKE(T) NEW(arena(), T)
#define MAKE_ARRAY(T, count) NEW_ARRAY(arena(), T, count)
#define APPEND(array, item) PUSH(arena(), array, item)
#define FORMAT(...) arena_format(arena(), __VA_ARGS__)

#endif

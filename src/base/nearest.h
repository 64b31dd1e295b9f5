/* Which known name a mistyped one was meant to be. Case counts for nothing. */
#ifndef SPVLIFT_BASE_NEAREST_H
#define SPVLIFT_BASE_NEAREST_H

#include <stdbool.h>

/* Whether one slip, or two in a long name, would turn `name` into `typed`. */
bool is_near(const char *typed, const char *name);

/* Start one with `Nearest nearest = {.typed = typed};`. `name` stays NULL until one is near. */
typedef struct Nearest {
    const char *typed, *name;
    unsigned slips;
} Nearest;

void consider_name(Nearest *nearest, const char *name);

#endif

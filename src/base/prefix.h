/* Matching the start of a name. */
#ifndef SPVLIFT_BASE_PREFIX_H
#define SPVLIFT_BASE_PREFIX_H

#include <stdbool.h>
#include <stddef.h>

/* What follows the prefix, or NULL. */
static inline const char *after_prefix(const char *name, const char *prefix)
{
    while (*prefix)
        if (*name++ != *prefix++)
            return NULL;
    return name;
}

/* Steps over the prefix, if the name starts with it. */
static inline bool take_prefix(const char **name, const char *prefix)
{
    const char *rest = after_prefix(*name, prefix);
    if (rest)
        *name = rest;
    return rest != NULL;
}

#endif

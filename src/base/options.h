/* The options, as the stages read them. */
#ifndef SPVLIFT_BASE_OPTIONS_H
#define SPVLIFT_BASE_OPTIONS_H

#include "base/context.h"

typedef struct SpecOption {
    struct SpecOption *next;
    char *constant; /* an id or a name */
    char *value;
} SpecOption;

typedef struct BindingOption {
    struct BindingOption *next;
    uint32_t set, binding, slot;
} BindingOption;

typedef struct spvlift_options {
    uint32_t flags; /* a bit for each spvlift_flag */
    char *input_name, *entry, *stage, *sksl_uv, *dump;
    SpecOption *specs;       /* newest first, so the first match wins */
    BindingOption *bindings; /* likewise */
    uint32_t sksl_max_iterations;
    bool out_of_memory; /* a setter could not copy its value */
} Options;

static inline bool option_is_on(const Options *options, spvlift_flag flag)
{
    return options->flags >> flag & 1;
}

/* NULL unless an option gives this resource its slot. */
static inline const BindingOption *find_binding_option(const Options *options, uint32_t set,
                                                       uint32_t binding)
{
    const BindingOption *option = options->bindings;
    while (option && (option->set != set || option->binding != binding))
        option = option->next;
    return option;
}

#endif

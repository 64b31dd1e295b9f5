/* The public setters. They only record: the translation judges the values, and reports a copy that
 * failed. */
#include "base/options.h"

#include <stdlib.h>

static void *allocate(Options *options, size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        options->out_of_memory = true;
    return memory;
}

/* NULL restores the default. */
static void set_string(Options *options, char **field, const char *value)
{
    char *copy = NULL;
    if (value) {
        size_t size = strlen(value) + 1;
        copy = allocate(options, size);
        if (copy)
            memcpy(copy, value, size);
    }
    free(*field);
    *field = copy;
}

static void free_spec(SpecOption *spec)
{
    free(spec->constant);
    free(spec->value);
    free(spec);
}

spvlift_options *spvlift_options_new(void)
{
    return calloc(1, sizeof(Options));
}

void spvlift_options_free(spvlift_options *options)
{
    if (!options)
        return;
    for (SpecOption *spec = options->specs, *next; spec; spec = next) {
        next = spec->next;
        free_spec(spec);
    }
    for (BindingOption *binding = options->bindings, *next; binding; binding = next) {
        next = binding->next;
        free(binding);
    }
    free(options->input_name);
    free(options->entry);
    free(options->stage);
    free(options->sksl_uv);
    free(options->dump);
    free(options);
}

void spvlift_options_set_flag(spvlift_options *options, spvlift_flag flag, int enabled)
{
    uint32_t bit = (unsigned)flag < 32 ? 1U << flag : 0;
    options->flags = enabled ? options->flags | bit : options->flags & ~bit;
}

void spvlift_options_set_input_name(spvlift_options *options, const char *name)
{
    set_string(options, &options->input_name, name);
}

void spvlift_options_set_entry(spvlift_options *options, const char *name)
{
    set_string(options, &options->entry, name);
}

void spvlift_options_set_stage(spvlift_options *options, const char *stage)
{
    set_string(options, &options->stage, stage);
}

void spvlift_options_add_spec(spvlift_options *options, const char *constant, const char *value)
{
    SpecOption *spec = allocate(options, sizeof *spec);
    if (!spec)
        return;
    set_string(options, &spec->constant, constant ? constant : "");
    set_string(options, &spec->value, value ? value : "");
    if (!spec->constant || !spec->value) {
        free_spec(spec);
        return;
    }
    spec->next = options->specs;
    options->specs = spec;
}

void spvlift_options_add_binding(spvlift_options *options, unsigned set, unsigned binding,
                                 unsigned slot)
{
    BindingOption *option = allocate(options, sizeof *option);
    if (!option)
        return;
    *option = (BindingOption){options->bindings, set, binding, slot};
    options->bindings = option;
}

void spvlift_options_set_sksl_uv(spvlift_options *options, const char *input)
{
    set_string(options, &options->sksl_uv, input);
}

void spvlift_options_set_sksl_max_iterations(spvlift_options *options, unsigned trips)
{
    options->sksl_max_iterations = trips;
}

void spvlift_options_set_dump(spvlift_options *options, const char *pass)
{
    set_string(options, &options->dump, pass);
}

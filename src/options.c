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

static bool insert_spec(Options *options, SpecOption **at, const char *constant, const char *value)
{
    SpecOption *spec = allocate(options, sizeof *spec);
    if (!spec)
        return false;
    set_string(options, &spec->constant, constant);
    set_string(options, &spec->value, value);
    if (!spec->constant || !spec->value) {
        free_spec(spec);
        return false;
    }
    spec->next = *at;
    *at = spec;
    return true;
}

static bool insert_binding(Options *options, BindingOption **at, BindingOption value)
{
    BindingOption *binding = allocate(options, sizeof *binding);
    if (!binding)
        return false;
    *binding = value;
    binding->next = *at;
    *at = binding;
    return true;
}

spvlift_options *spvlift_options_new(void)
{
    return calloc(1, sizeof(Options));
}

spvlift_options *spvlift_options_copy(const spvlift_options *options)
{
    Options *copy = spvlift_options_new();
    if (!copy)
        return NULL;
    copy->flags = options->flags;
    copy->sksl_max_iterations = options->sksl_max_iterations;
    copy->out_of_memory = options->out_of_memory;
    set_string(copy, &copy->input_name, options->input_name);
    set_string(copy, &copy->entry, options->entry);
    set_string(copy, &copy->stage, options->stage);
    set_string(copy, &copy->sksl_uv, options->sksl_uv);
    set_string(copy, &copy->dump, options->dump);
    SpecOption **last_spec = &copy->specs;
    for (const SpecOption *spec = options->specs; spec; spec = spec->next)
        if (insert_spec(copy, last_spec, spec->constant, spec->value))
            last_spec = &(*last_spec)->next;
    BindingOption **last_binding = &copy->bindings;
    for (const BindingOption *binding = options->bindings; binding; binding = binding->next)
        if (insert_binding(copy, last_binding, *binding))
            last_binding = &(*last_binding)->next;
    return copy;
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
    insert_spec(options, &options->specs, constant ? constant : "", value ? value : "");
}

void spvlift_options_add_binding(spvlift_options *options, unsigned set, unsigned binding,
                                 unsigned slot)
{
    insert_binding(options, &options->bindings, (BindingOption){NULL, set, binding, slot});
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

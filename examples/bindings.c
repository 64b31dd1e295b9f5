/* Translates a module to Metal, then prints the source and where the host must bind what.
 *
 *     bindings rings.spvasm */
#include <inttypes.h>
#include <stdio.h>

#include <spvlift.h>

static void print_resource(const spvlift_variable *resource)
{
    printf("// %s %s: slot %" PRIu32 "\n", spvlift_kind_name(resource->kind), resource->name,
           resource->slot);
    for (size_t i = 0; i < resource->members.count; i++) {
        const spvlift_variable *member = resource->members.items[i];
        printf("//   %s %s at byte %" PRIu32 "\n", member->type, member->name, member->offset);
    }
}

int main(int argc, char **argv)
{
    static char module[1 << 20];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: bindings MODULE\n", stderr);
        return SPVLIFT_USAGE;
    }
    size_t size = fread(module, 1, sizeof module, file);
    fclose(file);

    spvlift_options *options = spvlift_options_new();
    if (!options)
        return SPVLIFT_INVALID;
    spvlift_options_set_input_name(options, argv[1]);
    spvlift_options_set_flag(options, SPVLIFT_REFLECT, 1);
    spvlift_result *result = spvlift_translate(module, size, "msl", options);
    spvlift_options_free(options);

    spvlift_status status = spvlift_result_status(result);
    if (status == SPVLIFT_OK) {
        fputs(spvlift_result_source(result), stdout);
        spvlift_variables resources = spvlift_result_typed_reflection(result)->resources;
        for (size_t i = 0; i < resources.count; i++)
            print_resource(resources.items[i]);
    } else {
        fputs(spvlift_result_error(result), stderr);
    }
    spvlift_result_free(result);
    return (int)status;
}

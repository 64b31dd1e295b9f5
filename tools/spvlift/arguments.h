/* The command line, parsed. */
#ifndef SPVLIFT_COMMAND_ARGUMENTS_H
#define SPVLIFT_COMMAND_ARGUMENTS_H

#include "spvlift.h"

typedef struct Arguments {
    spvlift_options *options; /* the caller frees them */
    const char *target;
    const char *output, *reflection; /* NULL where not given */
    char **inputs;
    size_t input_count;
} Arguments;

/* Exits on wrong usage, and after --help and --version. */
void parse_arguments(Arguments *arguments, int argc, char **argv);

/* ".glsl", ".metal" or ".sksl". */
const char *extension_of_target(const char *target);

#endif

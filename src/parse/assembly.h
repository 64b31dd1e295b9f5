/* The text that spirv-as reads, with whatever prose stands around it. */
#ifndef SPVLIFT_PARSE_ASSEMBLY_H
#define SPVLIFT_PARSE_ASSEMBLY_H

#include "parse/input.h"

/* Both take clean text. */
bool is_assembly(const char *text);
Input read_assembly(Context *context, const char *text);

#endif

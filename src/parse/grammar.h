/* Names from the SPIR-V grammar, for messages. */
#ifndef SPVLIFT_PARSE_GRAMMAR_H
#define SPVLIFT_PARSE_GRAMMAR_H

#include "base/context.h"

/* "OpIAdd", or "opcode 9999" for one that the installed grammar lacks. */
const char *opcode_name(Context *context, uint32_t opcode);

/* The name of a value of the operand kind that the grammar calls `kind` ("Capability", "BuiltIn"),
 * or its number where the grammar lacks it. */
const char *enumerant_name(Context *context, const char *kind, uint32_t value);

#endif

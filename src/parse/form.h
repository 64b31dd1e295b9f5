/* What is checked of every instruction, whether or not the entry point comes to use it. */
#ifndef SPVLIFT_PARSE_FORM_H
#define SPVLIFT_PARSE_FORM_H

#include "base/grammar.h"
#include "parse/module.h"

void check_unusual_length(const Module *module, Place place);

/* Fails unless the instruction lies within the module, and has a word count that its opcode allows.
 * Returns the place of the next. */
static inline Place checked_end(const Module *module, Place place)
{
    uint32_t opcode = opcode_at(module, place), length = length_at(module, place);
    if (opcode >= CORE_OPCODES || length - 1 >= core_lengths[opcode].most ||
        length < core_lengths[opcode].least || length > module->source->count - place)
        check_unusual_length(module, place);
    return place + length;
}

/* In these two, one operand says how many more there are. */
void check_mode(const Module *module, Place place);
void check_loop_merge(const Module *module, Place place);

/* Fails unless what a type, a constant or a global variable is made of is declared before it. */
void check_type_operands(const Module *module, Place place);
void check_value_operands(const Module *module, Place place);

#endif

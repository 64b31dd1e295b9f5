/* The binding description, read off a program as it was printed.
 *
 * It lists the program's `globals` and then its `undeclared`, as each one's Binding says. A member
 * of a buffer that has no Offset is padding, and is left out. */
#ifndef SPVLIFT_REFLECT_REFLECT_H
#define SPVLIFT_REFLECT_REFLECT_H

#include "tree/tree.h"

const spvlift_reflection *reflect_program(Program *program);

const char *reflection_json(Context *context, const spvlift_reflection *reflection);

#endif

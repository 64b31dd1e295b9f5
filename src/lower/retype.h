/* Asking about, and replacing, the types that a program uses. */
#ifndef SPVLIFT_LOWER_RETYPE_H
#define SPVLIFT_LOWER_RETYPE_H

#include "tree/tree.h"

/* Whether the test holds of any type, or of an element or member of one. */
bool uses_type(Program *program, bool (*test)(const Type *type));

/* Gives the type to use in place of one whose elements have been mapped already. */
typedef const Type *TypeMap(Context *context, const Type *type);
/* Maps the type of every variable, member, result and expression. Structs change in place. */
void retype_program(Program *program, TypeMap *map);

/* Whether it is an array, or a struct with one anywhere inside. */
bool holds_array(const Type *type);

#endif

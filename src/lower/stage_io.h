/* Stage inputs and outputs that the program reaches through private copies. */
#ifndef SPVLIFT_LOWER_STAGE_IO_H
#define SPVLIFT_LOWER_STAGE_IO_H

#include "tree/stmt.h"

/* Gives a private copy to each input or output in which a computed index chooses an element or a
 * column, so that reshape_varyings can take it apart. Built-ins are left alone. Not for a stage
 * that shares its outputs, or emits them before it returns. */
void copy_indexed_varyings(Program *program);

/* Has the entry point make this assignment whenever it returns. */
void assign_on_exit(Program *program, const Expr *target, const Expr *value);

#endif

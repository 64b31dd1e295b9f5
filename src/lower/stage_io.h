/* For targets whose stage inputs and outputs are scalars and vectors, one to a location. */
#ifndef SPVLIFT_LOWER_STAGE_IO_H
#define SPVLIFT_LOWER_STAGE_IO_H

#include "tree/stmt.h"

/* Splits each matrix, array and struct into a variable for each location. One that is indexed by a
 * computed value lives on as a private copy. Built-ins are left alone. */
void flatten_stage_io(Program *program);

/* Gives the variables of that storage that share a location, or start past its first component, one
 * vector. They must be flat already. */
void merge_components(Program *program, Storage storage);

/* Has the entry point make this assignment whenever it returns. */
void assign_on_exit(Program *program, const Expr *target, const Expr *value);

#endif

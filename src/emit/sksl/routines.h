/* The functions, in strict SkSL, that stand in for what a dialect lacks. They take scalars. */
#ifndef SPVLIFT_EMIT_SKSL_ROUTINES_H
#define SPVLIFT_EMIT_SKSL_ROUTINES_H

#include "tree/program.h"

/* Has the routine of this name printed, after all those that it mentions. */
void require_routine(Program *program, const char *name);

/* About how many expressions and statements a call unrolls into; 1 for any other pattern. */
uint32_t routine_size(const char *pattern);

#endif

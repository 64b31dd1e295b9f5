/* Writes a fragment shader as a Skia runtime shader. */
#ifndef SPVLIFT_EMIT_SKSL_SKSL_H
#define SPVLIFT_EMIT_SKSL_SKSL_H

#include "emit/target.h"

const char *write_sksl(Program *program, const Target *target);

#endif

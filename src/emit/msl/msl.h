/* The Metal Shading Language. */
#ifndef SPVLIFT_EMIT_MSL_MSL_H
#define SPVLIFT_EMIT_MSL_MSL_H

#include "emit/target.h"

const char *write_msl(Program *program, const Target *target);

#endif

/* GLSL for Vulkan, OpenGL, OpenGL ES and WebGL. */
#ifndef SPVLIFT_EMIT_GLSL_GLSL_H
#define SPVLIFT_EMIT_GLSL_GLSL_H

#include "emit/target.h"

const char *write_glsl(Program *program, const Target *target);

#endif

#ifndef SPVLIFT_COMPARE_CONFORM_H
#define SPVLIFT_COMPARE_CONFORM_H

#include "module.h"

/* A copy with bindings and an origin that Vulkan accepts, or the module itself if it has them. */
const Module *conform_to_vulkan(const Module *module);

#endif

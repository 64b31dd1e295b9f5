#ifndef SPVLIFT_COMPARE_CONFORM_H
#define SPVLIFT_COMPARE_CONFORM_H

#include "module.h"

/* A copy that Vulkan can run, or the module itself if it needs no mending. */
const Module *conform_to_vulkan(const Module *module);

#endif

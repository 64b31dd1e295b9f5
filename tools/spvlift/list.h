/* --list: each entry point of a module, its resources, and the targets that can express it. */
#ifndef SPVLIFT_COMMAND_LIST_H
#define SPVLIFT_COMMAND_LIST_H

#include "inputs.h"

spvlift_status list_inputs(const Arguments *arguments, const Inputs *inputs);

#endif

/* Carries out a plan on all cores, then says what failed. */
#ifndef SPVLIFT_COMMAND_RUN_H
#define SPVLIFT_COMMAND_RUN_H

#include "plan.h"

spvlift_status run_plan(const Arguments *arguments, Plan *plan);

#endif

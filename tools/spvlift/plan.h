/* Which files a run reads and writes. */
#ifndef SPVLIFT_COMMAND_PLAN_H
#define SPVLIFT_COMMAND_PLAN_H

#include <stdbool.h>

#include "arguments.h"

typedef struct Destination {
    char *path;         /* NULL where nothing is to be written */
    const char *folder; /* to create first, or NULL */
} Destination;

typedef struct Job {
    const char *input;
    Destination source, reflection;
} Job;

typedef struct Plan {
    Job *jobs;
    size_t count;
} Plan;

/* Exits with a usage error where two outputs would be one file, or an output an input. */
void make_plan(Plan *plan, const Arguments *arguments);
void free_plan(Plan *plan);

#endif

/* The two things that a job compares. */
#ifndef SPVLIFT_COMPARE_SUBJECT_H
#define SPVLIFT_COMPARE_SUBJECT_H

#include "job.h"

typedef struct Subject {
    Translation translation;
    const char *stem; /* of the paths of the files to save, or NULL */
} Subject;

/* Reads and translates the job's module. */
Subject prepare_subject(const Job *job, const Leg *leg);

/* `flags` has a bit for each spvlift_flag. Concludes REFUSED unless the translator succeeds. */
Translation translate_module(const Module *module, const char *target, uint32_t flags);

#endif

/* The two things that a job compares. */
#ifndef SPVLIFT_COMPARE_SUBJECT_H
#define SPVLIFT_COMPARE_SUBJECT_H

#include "job.h"

typedef struct Subject {
    const Module *original;
    Translation translation;
    const char *stem; /* of the paths of the files to save, or NULL */
} Subject;

/* Reads and translates the job's module. */
Subject prepare_subject(const Job *job, const Leg *leg);

#endif

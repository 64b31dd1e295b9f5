/* Asks a real compiler whether translated source is valid: glslang for every GLSL, Skia for SkSL,
 * and spvlift-metal-check for Metal. */
#ifndef SPVLIFT_JUDGE_JUDGE_H
#define SPVLIFT_JUDGE_JUDGE_H

#include "support/common.h"

typedef struct Submission {
    const char *source; /* NULL leaves the submission out */
    const char *stage;  /* glslang's name for it */
    char *error;        /* the verdict: NULL, or the first complaint, which the caller frees */
} Submission;

/* Judges sources written for one target, in few runs of its compiler. Where `cache` names a folder,
 * verdicts are kept there, and reused while the source and the judge stay the same. Where the
 * compiler is absent, the program ends as a skipped test. */
void judge_sources(const char *target, Submission *submissions, size_t count, const char *cache);

/* What a file of the target's source ends in, without the dot. */
const char *source_extension(const char *target, const char *stage);

#endif

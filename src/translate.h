/* One translation, as work for make_result. */
#ifndef SPVLIFT_TRANSLATE_H
#define SPVLIFT_TRANSLATE_H

#include "result.h"
#include "tree/linkage.h"

typedef struct Request {
    const char *target;
    const Linkage *linkage; /* NULL for a stage on its own */
} Request;

/* `request` is a Request. */
void translate(Result *result, const void *request);

#endif

/* Large modules from small files. In a file of modules/, `[text]` is written for each i from 1 to
 * n, and `{text}` for each from n down to 1. `$i`, `$p` and `$n` stand for i, i - 1 and n. */
#ifndef SPVLIFT_TESTS_LIMITS_TEMPLATE_H
#define SPVLIFT_TESTS_LIMITS_TEMPLATE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Binary {
    size_t size; /* in bytes */
    uint32_t words[];
} Binary;

/* Assembles modules/NAME.spvasm within frame.spvasm. The caller frees it. */
Binary *build_module(const char *name, unsigned n);

#endif

/* What the unit tests share. Include it after the library's headers: cmocka has its own `fail`. */
#ifndef SPVLIFT_TESTS_HARNESS_H
#define SPVLIFT_TESTS_HARNESS_H

#include "base/context.h"

#include <stdarg.h>

#include <cmocka.h>

/* A test that is given a fresh Context as its state. An unexpected failure in it fails the test. */
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)
int open_context(void **state);
int close_context(void **state);
#define TEST_CONTEXT(context, state) \
    Context *context = *(state);     \
    if (setjmp((context)->unwind))   \
    fail_msg("%s", (context)->failure.cause)

/* A file of tests/data. */
const char *test_data(Context *context, const char *name);
/* `text` with each `old` in it replaced; there must be one. */
const char *replaced(Context *context, const char *text, const char *old, const char *new);

void assert_contains(const char *text, const char *part);

#endif

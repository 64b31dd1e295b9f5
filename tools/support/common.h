/* Failing, memory and strings for the tools. Unlike the library, a tool just exits when the system
 * lets it down, so nothing here returns an error. What is returned is released with free(). */
#ifndef SPVLIFT_SUPPORT_COMMON_H
#define SPVLIFT_SUPPORT_COMMON_H

#include <stdbool.h>
#include <stddef.h>

/* Prints a line on standard error and exits with status 2. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends a test for want of `what`: as skipped, or as failed where CI=true. */
_Noreturn void skip_test(const char *what);

/* Zeroed memory. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

char *format_string(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* A whole decimal number from the command line. */
size_t parse_count(const char *text);

/* A growing list that owns its strings. Start one with `Strings list = {0};`. Once it holds
 * anything, `items` ends in NULL and so can serve as a command's arguments. */
typedef struct Strings {
    char **items;
    size_t count;
} Strings;

void strings_add(Strings *list, const char *string);
/* Adds the pieces of `text` between any of the `separators`, leaving out empty ones. */
void strings_split(Strings *list, const char *text, const char *separators);
bool strings_contain(const Strings *list, const char *string);
void strings_sort(Strings *list);
void strings_free(Strings *list);

#endif

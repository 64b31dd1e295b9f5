#include "support/common.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_TROUBLE = 2, EXIT_SKIPPED = 77 };

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_TROUBLE);
}

void skip_test(const char *what)
{
    const char *ci = getenv("CI");
    printf("not found: %s\n", what);
    exit(ci && strcmp(ci, "true") == 0 ? EXIT_FAILURE : EXIT_SKIPPED);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size)
{
    memory = realloc(memory, (count ? count : 1) * size);
    if (!memory)
        die("out of memory");
    return memory;
}

char *format_string(const char *format, ...)
{
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    if (length < 0)
        die("out of memory");
    return string;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

size_t parse_count(const char *text)
{
    if (!*text || text[strspn(text, "0123456789")])
        die("\"%s\" is not a whole number", text);
    return strtoul(text, NULL, 10);
}

static void add_piece(Strings *list, const char *start, size_t length)
{
    /* The capacity is implied: it doubles whenever the count reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0)
        list->items = reallocate(list->items, 2 * list->count + 2, sizeof *list->items);
    list->items[list->count++] = format_string("%.*s", (int)length, start);
    list->items[list->count] = NULL;
}

void strings_add(Strings *list, const char *string)
{
    add_piece(list, string, strlen(string));
}

void strings_split(Strings *list, const char *text, const char *separators)
{
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        add_piece(list, text, length);
        text += length;
    }
}

bool strings_contain(const Strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void strings_sort(Strings *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

void strings_free(Strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (Strings){0};
}

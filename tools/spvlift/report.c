#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spvlift.h"

void report_file_error(const char *path, const char *action)
{
    fprintf(stderr, "%s: error: cannot %s: %s\n", path, action, strerror(errno));
}

void exit_after_usage_error(void)
{
    fputs("Try 'spvlift --help'.\n", stderr);
    exit(SPVLIFT_USAGE);
}

void exit_with_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("spvlift: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit_after_usage_error();
}

void *allocated(void *memory)
{
    if (!memory) {
        fputs("spvlift: error: out of memory\n", stderr);
        exit(SPVLIFT_INVALID);
    }
    return memory;
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *string = allocated(malloc(size));
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}

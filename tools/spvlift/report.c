#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *file_error(const char *path, const char *action)
{
    return format_string("%s: error: cannot %s: %s\n", path, action, strerror(errno));
}

void exit_with_error(const char *message)
{
    fputs(message, stderr);
    exit(SPVLIFT_INVALID);
}

void exit_with_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("spvlift: error: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs("\nTry 'spvlift --help'.\n", stderr);
    exit(SPVLIFT_USAGE);
}

void flush_standard_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        exit_with_error(file_error("<stdout>", "write"));
}

spvlift_status worse_status(spvlift_status a, spvlift_status b)
{
    return a == SPVLIFT_OK || (b != SPVLIFT_OK && b < a) ? b : a;
}

void *allocated(void *memory)
{
    if (!memory)
        exit_with_error("spvlift: error: out of memory\n");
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

/* The command's own messages, and the errors that end it before anything is written. */
#ifndef SPVLIFT_COMMAND_REPORT_H
#define SPVLIFT_COMMAND_REPORT_H

#include "base/format.h"
#include "spvlift.h"

/* "PATH: error: cannot ACTION: " and the cause in errno. The caller frees it. */
char *file_error(const char *path, const char *action);
/* Prints a whole message, and exits with status 1. */
_Noreturn void exit_with_error(const char *message);
_Noreturn void exit_with_usage_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* Exits if anything that was printed could not be written. */
void flush_standard_output(void);

/* The status of a run that has met both. The lowest failure wins, so 3 means nothing worse. */
spvlift_status worse_status(spvlift_status a, spvlift_status b);

/* Returns what was just allocated, and exits if that failed. */
void *allocated(void *memory);
/* The caller frees the string. */
char *format_string(const char *format, ...) PRINTF_LIKE(1, 2);

#endif

/* The command's own messages, and the errors that end it before anything is written. */
#ifndef SPVLIFT_COMMAND_REPORT_H
#define SPVLIFT_COMMAND_REPORT_H

#ifdef __GNUC__
#define FORMATS_LIKE_PRINTF __attribute__((format(printf, 1, 2)))
#else
#define FORMATS_LIKE_PRINTF
#endif

/* "PATH: error: cannot ACTION: " and the cause in errno. */
void report_file_error(const char *path, const char *action);

_Noreturn void exit_after_usage_error(void);
_Noreturn void exit_with_usage_error(const char *format, ...) FORMATS_LIKE_PRINTF;

/* Returns what was just allocated, and exits if that failed. */
void *allocated(void *memory);
/* The caller frees the string. */
char *format_string(const char *format, ...) FORMATS_LIKE_PRINTF;

#endif

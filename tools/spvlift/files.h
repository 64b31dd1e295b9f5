/* Everything that the command asks of the operating system. The path "-" is standard input or
 * output. A function that returns false has reported why. */
#ifndef SPVLIFT_COMMAND_FILES_H
#define SPVLIFT_COMMAND_FILES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum FileKind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_STREAM } FileKind;

typedef struct Output {
    const char *path, *text;
} Output;

enum { MOST_OUTPUTS = 2 };

/* What messages call standard input. */
#define STDIN_NAME "<stdin>"

bool is_standard_stream(const char *path);
const char *base_name(const char *path);
FileKind file_kind(const char *path);

/* A string, for the caller to free, that is the same for all paths to one file, whether or not the
 * file exists yet. NULL for a device or a pipe. "-" is standard input here. */
char *file_identity(const char *path);

/* Reads at most `limit` bytes. The caller frees them, whatever the result. */
bool read_whole_file(const char *path, size_t limit, char **bytes, size_t *size);

/* Also makes the folders above it. */
bool make_folder(const char *path);

/* Replaces each file atomically, and none until all of the text has been written. */
bool write_outputs(const Output *outputs, size_t count);

#endif

/* All that the command asks of the operating system beyond standard C. A function that fails leaves
 * the cause in errno. The caller frees the strings. */
#ifndef SPVLIFT_COMMAND_SYSTEM_H
#define SPVLIFT_COMMAND_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

typedef enum FileKind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_STREAM } FileKind;

/* Makes the standard streams binary, and a failed write an error that the writer sees. */
void prepare_process(void);
bool errors_go_to_terminal(void);

unsigned count_cores(void);
/* Runs `work` on up to `count` threads, this one among them, and waits for all. */
void run_threads(unsigned count, void *(*work)(void *), void *argument);

FileKind file_kind(const char *path);
/* The same for all paths to one file, and NULL if there is none. A NULL path is standard input. */
char *existing_identity(const char *path);
/* From the root, with / between the names. NULL if there is no such file. */
char *full_path(const char *path);
/* What a symbolic link holds, or NULL for anything else. */
char *link_target(const char *path);

bool visit_folder(const char *path, void (*visit)(const char *name, void *state), void *state);
/* Also succeeds where the name is taken. */
bool make_one_folder(const char *path);

/* Creates a file, named `stem` and a number, that is to replace `file`: it has the same
 * permissions, and cannot be made where `file` could not be written. */
FILE *create_replacement(const char *file, const char *stem, char **path);
bool replace_file(const char *replacement, const char *file);
/* A stream on a copy of an open descriptor. */
FILE *open_descriptor(int descriptor);

#endif

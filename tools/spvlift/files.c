/* The only file that needs POSIX.
 *
 * Outputs are written in three steps, so that what can fail comes before what cannot be undone:
 * each file's text goes to a temporary beside it, then the streams are written, then the
 * temporaries are renamed. */
#define _POSIX_C_SOURCE 200809L

#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report.h"

enum { FIRST_READ_SIZE = 64 << 10, LONGEST_LINK = 4096, MOST_LINKS = 40 };

bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The path of `name` in the folder that holds `path`. */
static char *sibling(const char *path, const char *name)
{
    return format_string("%.*s%s", (int)(base_name(path) - path), path, name);
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *file = format_string("%s", path);
    char target[LONGEST_LINK];
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length = readlink(file, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = '\0';
        char *next = sibling(*target == '/' ? "" : file, target);
        free(file);
        file = next;
    }
    return file;
}

FileKind file_kind(const char *path)
{
    struct stat status;
    if (is_standard_stream(path))
        return FILE_STREAM;
    if (stat(path, &status) != 0)
        return FILE_ABSENT;
    if (S_ISDIR(status.st_mode))
        return FILE_FOLDER;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_STREAM;
}

char *file_identity(const char *path)
{
    struct stat status;
    if ((is_standard_stream(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0)
        return S_ISREG(status.st_mode)
                   ? format_string("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
                   : NULL;
    char *file = follow_links(path);
    char *folder = sibling(file, ".");
    char *identity = stat(folder, &status) == 0
                         ? format_string("%ju:%ju/%s", (uintmax_t)status.st_dev,
                                         (uintmax_t)status.st_ino, base_name(file))
                         : format_string("?%s", file);
    free(folder);
    free(file);
    return identity;
}

static bool read_stream(FILE *stream, size_t limit, char **bytes, size_t *size)
{
    for (size_t capacity = FIRST_READ_SIZE;; capacity *= 2) {
        if (capacity > limit)
            capacity = limit;
        char *grown = realloc(*bytes, capacity);
        if (!grown)
            return false;
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, stream);
        if (*size < capacity || capacity == limit)
            return !ferror(stream);
    }
}

bool read_whole_file(const char *path, size_t limit, char **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    FILE *stream = is_standard_stream(path) ? stdin : fopen(path, "rb");
    bool ok = stream && read_stream(stream, limit, bytes, size);
    if (!ok)
        report_file_error(stream == stdin ? STDIN_NAME : path, "read");
    if (stream && stream != stdin)
        fclose(stream);
    return ok;
}

bool make_folder(const char *path)
{
    if (file_kind(path) == FILE_FOLDER)
        return true;
    char *prefix = format_string("%s/", path);
    bool ok = true;
    for (char *slash = prefix; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = mkdir(prefix, 0777) == 0 || errno == EEXIST;
        if (!ok)
            report_file_error(prefix, "create the folder");
        *slash = '/';
    }
    free(prefix);
    return ok;
}

/* ---- Writing ---- */

/* A file that is ready to be replaced. Zeroed for an output that is a stream. */
typedef struct Replacement {
    char *file, *temporary;
} Replacement;

static bool write_all(int descriptor, const char *text)
{
    for (size_t left = strlen(text); left;) {
        ssize_t written = write(descriptor, text, left);
        if (written < 0)
            return false;
        text += written;
        left -= (size_t)written;
    }
    return true;
}

static bool write_and_close(int descriptor, const char *text)
{
    bool ok = write_all(descriptor, text);
    return close(descriptor) == 0 && ok;
}

/* The descriptor that a path such as /dev/stdout stands for, or -1. A file behind one is written
 * through it, since replacing the file would undo the shell's >>. */
static int descriptor_of(const char *path)
{
    static const char numbered[] = "/dev/fd/";
    if (is_standard_stream(path) || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    if (strncmp(path, numbered, strlen(numbered)) != 0)
        return -1;
    char *end;
    long descriptor = strtol(base_name(path), &end, 10);
    return *end ? -1 : (int)descriptor;
}

static bool write_stream(const Output *output)
{
    int descriptor = descriptor_of(output->path);
    if (descriptor >= 0)
        return write_all(descriptor, output->text);
    descriptor = open(output->path, O_WRONLY);
    return descriptor >= 0 && write_and_close(descriptor, output->text);
}

/* Fails where writing the file in place would. */
static bool choose_permissions(const char *file, mode_t *permissions)
{
    struct stat status;
    if (stat(file, &status) == 0) {
        *permissions = status.st_mode & 0777;
        return access(file, W_OK) == 0;
    }
    mode_t mask = umask(0);
    umask(mask);
    *permissions = 0666 & ~mask;
    return errno == ENOENT;
}

static bool prepare(const Output *output, Replacement *replacement)
{
    FileKind kind = file_kind(output->path);
    if (kind == FILE_STREAM || kind == FILE_FOLDER || descriptor_of(output->path) >= 0)
        return true;
    replacement->file = follow_links(output->path);
    mode_t permissions;
    if (!choose_permissions(replacement->file, &permissions))
        return false;
    char *temporary = sibling(replacement->file, ".spvlift-XXXXXX");
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return false;
    }
    replacement->temporary = temporary;
    (void)fchmod(descriptor, permissions); /* some file systems have none */
    return write_and_close(descriptor, output->text);
}

static bool succeeded(bool ok, const Output *output)
{
    if (!ok)
        report_file_error(is_standard_stream(output->path) ? "<stdout>" : output->path, "write");
    return ok;
}

bool write_outputs(const Output *outputs, size_t count)
{
    /* These would end the process silently, and leave the temporaries behind. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Replacement replacements[MOST_OUTPUTS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = succeeded(prepare(&outputs[i], &replacements[i]), &outputs[i]);
    for (size_t i = 0; ok && i < count; i++)
        ok = replacements[i].file || succeeded(write_stream(&outputs[i]), &outputs[i]);
    for (size_t i = 0; i < count; i++) {
        Replacement *replacement = &replacements[i];
        if (ok && replacement->temporary)
            ok = succeeded(rename(replacement->temporary, replacement->file) == 0, &outputs[i]);
        if (!ok && replacement->temporary)
            unlink(replacement->temporary);
        free(replacement->temporary);
        free(replacement->file);
    }
    return ok;
}

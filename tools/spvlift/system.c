/* POSIX, as much of it as MinGW has, and Windows' own calls for the rest. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report.h"

#ifdef _WIN32

#include <windows.h>

#define mkdir(path, permissions) mkdir(path)

void prepare_process(void)
{
    _setmode(STDIN_FILENO, O_BINARY);
    _setmode(STDOUT_FILENO, O_BINARY);
    _fmode = O_BINARY;
}

unsigned count_cores(void)
{
    return (unsigned)pthread_num_processors_np();
}

char *full_path(const char *path)
{
    char *full = file_kind(path) == FILE_ABSENT ? NULL : _fullpath(NULL, path, 0);
    for (char *slash = full; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    return full;
}

char *existing_identity(const char *path)
{
    char *full = path ? full_path(path) : NULL;
    return full ? _strlwr(full) : NULL;
}

char *link_target(const char *path)
{
    (void)path;
    return NULL;
}

bool replace_file(const char *replacement, const char *file)
{
    errno = EACCES;
    return MoveFileExA(replacement, file, MOVEFILE_REPLACE_EXISTING);
}

#else

void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

unsigned count_cores(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

char *full_path(const char *path)
{
    return realpath(path, NULL);
}

char *existing_identity(const char *path)
{
    struct stat status;
    if ((path ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0)
        return NULL;
    return format_string("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

char *link_target(const char *path)
{
    char target[4096];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : format_string("%.*s", (int)length, target);
}

bool replace_file(const char *replacement, const char *file)
{
    return rename(replacement, file) == 0;
}

#endif

bool errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

void run_threads(unsigned count, void *(*work)(void *), void *argument)
{
    pthread_t *threads = allocated(calloc(count, sizeof *threads));
    unsigned started = 0;
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, argument) == 0)
        started++;
    work(argument);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}

FileKind file_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_ABSENT;
    if (S_ISDIR(status.st_mode))
        return FILE_FOLDER;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_STREAM;
}

bool visit_folder(const char *path, void (*visit)(const char *name, void *state), void *state)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(entry->d_name, state);
    return closedir(folder) == 0;
}

bool make_one_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

FILE *create_replacement(const char *file, const char *stem, char **path)
{
    static atomic_uint serial;
    struct stat status;
    bool exists = stat(file, &status) == 0;
    if (exists ? access(file, W_OK) != 0 : errno != ENOENT)
        return NULL;
    for (;;) {
        char *name = format_string("%s%ld-%u", stem, (long)getpid(), serial++);
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
        if (descriptor >= 0) {
            if (exists)
                chmod(name, status.st_mode & 0777); /* some file systems have no permissions */
            *path = name;
            return fdopen(descriptor, "wb");
        }
        free(name);
        if (errno != EEXIST)
            return NULL;
    }
}

FILE *open_descriptor(int descriptor)
{
    int copy = dup(descriptor);
    return copy < 0 ? NULL : fdopen(copy, "wb");
}

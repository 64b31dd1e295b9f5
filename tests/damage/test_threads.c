/* Many threads translate the same modules at once, with one options object, and must all get what
 * one thread gets alone. Under ThreadSanitizer this also shows that they share nothing writable. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "spvlift.h"
#include "support/file.h"

enum { THREADS = 8, TARGETS = 4, STACK_SIZE = 512 << 10 };

static const char *const targets[TARGETS] = {"glsl", "essl100", "msl", "sksl"};

typedef struct Module {
    char *bytes;
    size_t size;
} Module;

typedef struct Work {
    Module *modules;
    size_t count;
    spvlift_options *options;
} Work;

static uint64_t mix_in(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

/* Returns a hash of every result, which the caller frees. */
static void *translate_all(void *argument)
{
    const Work *work = argument;
    uint64_t *hash = allocate(1, sizeof *hash);
    for (size_t i = 0; i < work->count * TARGETS; i++) {
        const Module *module = &work->modules[i / TARGETS];
        spvlift_result *result =
            spvlift_translate(module->bytes, module->size, targets[i % TARGETS], work->options);
        *hash = mix_in(*hash, spvlift_result_source(result));
        *hash = mix_in(*hash, spvlift_result_reflection(result));
        *hash = mix_in(*hash, spvlift_result_error(result));
        spvlift_result_free(result);
    }
    return hash;
}

/* The threads go first, so that anything set up on first use is raced for. */
static size_t count_disagreements(Work *work)
{
    pthread_t threads[THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], &attributes, translate_all, work))
            die("cannot start a thread");
    pthread_attr_destroy(&attributes);
    void *hashes[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], &hashes[i]);

    void *alone = translate_all(work);
    size_t disagreements = 0;
    for (size_t i = 0; i < THREADS; i++) {
        disagreements += memcmp(hashes[i], alone, sizeof(uint64_t)) != 0;
        free(hashes[i]);
    }
    free(alone);
    return disagreements;
}

int main(int argc, char **argv)
{
    Strings paths = {0};
    if (argc == 2)
        find_files(&paths, argv[1], "");
    if (!paths.count)
        die("usage: test-threads FOLDER-OF-MODULES");
    Work work = {allocate(paths.count, sizeof(Module)), paths.count, spvlift_options_new()};
    spvlift_options_set_flag(work.options, SPVLIFT_REFLECT, true);
    spvlift_options_set_flag(work.options, SPVLIFT_SKSL_UNIFORM_INPUTS, true);
    for (size_t i = 0; i < work.count; i++)
        work.modules[i].bytes = read_file(paths.items[i], &work.modules[i].size);

    size_t disagreements = count_disagreements(&work);
    printf("%zu modules: %zu of %d threads disagree with one alone\n", work.count, disagreements,
           THREADS);
    for (size_t i = 0; i < work.count; i++)
        free(work.modules[i].bytes);
    free(work.modules);
    spvlift_options_free(work.options);
    strings_free(&paths);
    return disagreements ? EXIT_FAILURE : EXIT_SUCCESS;
}

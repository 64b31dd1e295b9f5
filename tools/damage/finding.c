/* Describing and shrinking a module on which the library crashes, hangs or leaks. */
#include <stdlib.h>
#include <string.h>

#include "damage/damage.h"
#include "support/process.h"

enum { HANG_SECONDS = 10 };

int withstand_every_language(void *module)
{
    const Binary *binary = module;
    static const char *const languages[] = {"glsl", "msl", "sksl"};
    for (size_t i = 0; i < sizeof languages / sizeof *languages; i++)
        withstand_language(binary->words, binary->count * sizeof(uint32_t), languages[i]);
    return EXIT_SUCCESS;
}

char *find_failure(const Binary *module)
{
    Finished run = run_function(withstand_every_language, (void *)module, HANG_SECONDS);
    const char *summary = strstr(run.errors, "SUMMARY: ");
    char *failure = NULL;
    if (summary)
        failure = format_string("%.*s", (int)strcspn(summary, "\n"), summary);
    else if (run.status != EXIT_SUCCESS)
        failure = format_string("%s", run.timed_out ? "it hangs" : strsignal(run.signal));
    finished_free(&run);
    return failure;
}

/* Tries without `count` instructions from `at` on, and keeps the change if the failure stays. */
static void try_without(Binary *module, size_t at, size_t count)
{
    Binary smaller = *module;
    smaller.words = allocate(module->count, sizeof(uint32_t));
    memcpy(smaller.words, module->words, module->count * sizeof(uint32_t));
    while (count-- && at < smaller.count)
        remove_instruction(&smaller, at);
    char *failure = find_failure(&smaller);
    if (failure) {
        module->count = smaller.count;
        memcpy(module->words, smaller.words, smaller.count * sizeof(uint32_t));
    }
    free(failure);
    free(smaller.words);
}

/* From the end, since uses go before what they use can. Runs of several take whole blocks. */
static void sweep(Binary *module, size_t run)
{
    size_t *starts = allocate(module->count, sizeof *starts), count = 0;
    for (size_t at = HEADER_WORDS; at < module->count; at += instruction_length(module, at))
        starts[count++] = at;
    while (count--)
        try_without(module, starts[count], run);
    free(starts);
}

void shrink_finding(Binary *module)
{
    for (size_t before = 0; before != module->count;) {
        before = module->count;
        for (size_t run = 1; run <= 4; run++)
            sweep(module, run);
    }
}

#include <stdlib.h>

#include "base/text.h"
#include "harness.h"
#include "support/file.h"

int open_context(void **state)
{
    Context *context = allocate(1, sizeof *context);
    context_init(context);
    *state = context;
    return 0;
}

int close_context(void **state)
{
    context_release(*state);
    free(*state);
    return 0;
}

const char *test_data(Context *context, const char *name)
{
    char *text = read_file(arena_format(context, "%s/%s", DATA_DIR, name), NULL);
    const char *kept = arena_string(context, text, strlen(text));
    free(text);
    return kept;
}

const char *replaced(Context *context, const char *text, const char *old, const char *new)
{
    assert_contains(text, old);
    Text result = {.context = context};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        text_bytes(&result, text, (size_t)(found - text));
        text_add(&result, new);
    }
    text_add(&result, text);
    return text_string(&result);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}

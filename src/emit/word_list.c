/* Words are compared by their first eight letters as one number, so the search has no branch that
 * depends on them. */
#include "emit/word_list.h"

static uint64_t key_of_string(const char *string)
{
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof key; i++) {
        key = key << 8 | (unsigned char)*string;
        string += *string != '\0';
    }
    return key;
}

/* Written out, so that it compiles to one load. */
static uint64_t key_of_word(const Word word)
{
    const unsigned char *c = (const unsigned char *)word;
    return (uint64_t)c[0] << 56 | (uint64_t)c[1] << 48 | (uint64_t)c[2] << 40 |
           (uint64_t)c[3] << 32 | (uint64_t)c[4] << 24 | (uint64_t)c[5] << 16 |
           (uint64_t)c[6] << 8 | c[7];
}

bool is_listed(const WordList *list, const char *word)
{
    uint64_t key = key_of_string(word);
    size_t last = 0; /* word whose key is not greater */
    for (size_t rest = list->count; rest > 1; rest -= rest / 2)
        last = key_of_word(list->words[last + rest / 2]) <= key ? last + rest / 2 : last;
    for (size_t end = last + 1; end && key_of_word(list->words[end - 1]) == key; end--)
        if (strcmp(list->words[end - 1], word) == 0)
            return true;
    return false;
}

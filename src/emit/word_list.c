#include "emit/word_list.h"

/* Most comparisons end at the first letter, so strcmp would cost more than it saves. */
bool is_listed(const WordList *list, const char *word)
{
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        const unsigned char *a = (const unsigned char *)word;
        const unsigned char *b = (const unsigned char *)list->words[middle];
        for (; *a == *b; a++, b++)
            if (!*a)
                return true;
        if (*a < *b)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

/* A list of reserved words. */
#ifndef SPVLIFT_EMIT_WORD_LIST_H
#define SPVLIFT_EMIT_WORD_LIST_H

#include "base/context.h"

/* Sorted as strcmp has it. */
typedef struct WordList {
    const char *const *words;
    uint32_t count;
} WordList;

bool is_listed(const WordList *list, const char *word);

#endif

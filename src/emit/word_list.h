/* A list of reserved words, which is searched for every name and so is laid out for that. */
#ifndef SPVLIFT_EMIT_WORD_LIST_H
#define SPVLIFT_EMIT_WORD_LIST_H

#include "base/context.h"

/* Padded with at least one zero. */
typedef char Word[40];

/* Sorted as strcmp has it. */
typedef struct WordList {
    const Word *words;
    uint32_t count;
} WordList;

bool is_listed(const WordList *list, const char *word);

#endif

/* Reading the strings of a module, which should be UTF-8 and need not be. */
#ifndef SPVLIFT_BASE_UTF8_H
#define SPVLIFT_BASE_UTF8_H

#include <stdint.h>

/* A byte that begins no UTF-8 sequence is taken as Latin-1. */
static inline uint32_t take_character(const unsigned char **at)
{
    const unsigned char *bytes = (*at)++;
    if (*bytes < 0xC2 || *bytes > 0xF4)
        return *bytes;
    int length = 2 + (*bytes >= 0xE0) + (*bytes >= 0xF0);
    uint32_t c = *bytes & 0x7FU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return *bytes;
        c = c << 6 | (bytes[i] & 0x3F);
    }
    *at = bytes + length;
    return c;
}

#endif

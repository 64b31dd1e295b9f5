#include "base/nearest.h"

#include <string.h>

enum { SHORT_NAME = 8, FAR = 100 };

static bool same_letter(char a, char b)
{
    return a == b || ((a | 0x20) >= 'a' && (a | 0x20) <= 'z' && (a ^ b) == 0x20);
}

/* The insertions, deletions, changes and swaps that make `a` into `b`, or FAR past `limit`. */
static unsigned count_slips(const char *a, const char *b, unsigned limit)
{
    for (; *a && same_letter(*a, *b); b++)
        a++;
    if (!*a && !*b)
        return 0;
    if (limit == 0)
        return FAR;
    bool is_swap = *a && *b && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    unsigned ways[] = {
        *a ? count_slips(a + 1, b, limit - 1) : FAR,
        *b ? count_slips(a, b + 1, limit - 1) : FAR,
        *a && *b ? count_slips(a + 1, b + 1, limit - 1) : FAR,
        is_swap ? count_slips(a + 2, b + 2, limit - 1) : FAR,
    };
    unsigned fewest = FAR;
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        if (ways[i] + 1 < fewest)
            fewest = ways[i] + 1;
    return fewest;
}

static unsigned distance(const char *typed, const char *name)
{
    return count_slips(typed, name, strlen(name) < SHORT_NAME ? 1 : 2);
}

bool is_near(const char *typed, const char *name)
{
    return distance(typed, name) < FAR;
}

void consider_name(Nearest *nearest, const char *name)
{
    unsigned slips = distance(nearest->typed, name);
    if (slips < (nearest->name ? nearest->slips : FAR)) {
        nearest->name = name;
        nearest->slips = slips;
    }
}

#include "parse/spelling.h"

#include "parse/lines.h"

enum { SHORT_NAME = 8, FAR = WORD_CAPACITY };

static bool same_letter(char a, char b)
{
    return a == b || (is_upper((char)(a & ~0x20)) && (a ^ b) == 0x20);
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
    for (size_t i = 0; i < COUNT_OF(ways); i++)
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

const char *nearest_name(const GrammarKind *kind, const char *typed)
{
    const char *nearest = NULL;
    unsigned shortest = FAR;
    for (uint32_t i = 0; i < kind->entry_count; i++) {
        const char *name = grammar_name(grammar_entries(kind)[i].name);
        unsigned slips = distance(typed, name);
        if (slips < shortest) {
            nearest = name;
            shortest = slips;
        }
    }
    return nearest;
}

/* KHR, EXT, NV, QCOM and the rest. */
static bool has_vendor_tag(const char *name)
{
    size_t length = strlen(name), stem = length;
    while (stem && is_upper(name[stem - 1]))
        stem--;
    return stem > 0 && length - stem >= 2;
}

static bool declares_unknown_extension(const char *text)
{
    const GrammarKind *extensions = grammar_kind("Extension");
    for (Line line = first_line(text); line.start; line = next_line(line)) {
        Word word;
        read_word(&word, line.start);
        if (strcmp(word.text, "OpExtension") != 0 && strcmp(word.text, "Extension") != 0)
            continue;
        read_word(&word, word.next + (*word.next == '"'));
        word.text[strcspn(word.text, "\"")] = '\0';
        if (!grammar_find(extensions, word.text))
            return true;
    }
    return false;
}

bool seems_newer(const GrammarKind *kind, const char *name, const char *text)
{
    int signs = !nearest_name(kind, name) + has_vendor_tag(name) + declares_unknown_extension(text);
    return is_upper(*name) && signs >= 2;
}

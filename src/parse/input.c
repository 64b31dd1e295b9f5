/* Tells the forms apart, and brings a binary module into the machine's byte order. */
#include "parse/input.h"

#include <spirv/unified1/spirv.h>

#include "parse/assembly.h"
#include "parse/foreign.h"
#include "parse/lines.h"
#include "parse/listing.h"

enum { LARGEST_INPUT_MIB = 256 };

static uint32_t swap_bytes(uint32_t word)
{
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

static Input read_binary(Context *context, const void *bytes, size_t size, bool is_swapped)
{
    if (size % sizeof(uint32_t))
        fail(context, SPVLIFT_INVALID, NO_PLACE,
             "the module has %zu bytes, which is not a whole number of words; it was cut short, or "
             "copied as text",
             size);
    if (size < HEADER_WORDS * sizeof(uint32_t))
        fail(context, SPVLIFT_INVALID, NO_PLACE, "the module is cut short inside its header");

    Words *module = NEW(context, Words);
    module->words = bytes;
    module->count = (uint32_t)(size / sizeof(uint32_t));
    if (is_swapped || (uintptr_t)bytes % _Alignof(uint32_t)) {
        uint32_t *words = memcpy(arena_take(context, size), bytes, size);
        for (uint32_t i = 0; is_swapped && i < module->count; i++)
            words[i] = swap_bytes(words[i]);
        module->words = words;
    }
    return (Input){module, 1};
}

static Input read_text(Context *context, const unsigned char *bytes, size_t size)
{
    /* A host may count its string's terminator. */
    if (size > 1 && bytes[size - 1] == '\0')
        size--;
    const char *description = describe_foreign_bytes(bytes, size);
    if (description)
        fail(context, SPVLIFT_INVALID, NO_PLACE, "%s", description);

    char *text = clean_text(context, bytes, size);
    if (is_listing(text))
        return read_listing(context, text);
    if (is_assembly(text))
        return read_assembly(context, text);
    description = describe_foreign_text(text);
    fail(context, SPVLIFT_INVALID, NO_PLACE, "%s",
         description ? description
                     : "the input holds no SPIR-V: it is not a binary module, assembly "
                       "(OpCapability ...) or a glslang listing (// Module Version ...)");
}

static uint32_t first_word(const void *bytes, size_t size)
{
    uint32_t word = 0;
    if (size >= sizeof word)
        memcpy(&word, bytes, sizeof word);
    return word;
}

static bool is_magic(uint32_t word)
{
    return word == SpvMagicNumber || swap_bytes(word) == SpvMagicNumber;
}

bool holds_spirv(Context *context, const void *bytes, size_t size)
{
    if (is_magic(first_word(bytes, size)))
        return true;
    if (describe_foreign_bytes(bytes, size))
        return false;
    const char *text = clean_text(context, bytes, size);
    return is_listing(text) || has_module_opening(text);
}

Input read_input(Context *context, const void *bytes, size_t size)
{
    if (size > (size_t)LARGEST_INPUT_MIB << 20)
        fail(context, SPVLIFT_INVALID, NO_PLACE, "the input is larger than the limit of %d MiB",
             LARGEST_INPUT_MIB);
    uint32_t magic = first_word(bytes, size);
    if (is_magic(magic))
        return read_binary(context, bytes, size, magic != SpvMagicNumber);
    return read_text(context, bytes, size);
}

#include "template.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

#include "support/file.h"

static void expand(FILE *out, const char *text, const char *end, unsigned i, unsigned n)
{
    for (; text < end; text++) {
        if (*text == '[' || *text == '{') {
            const char *close = strchr(text, *text == '[' ? ']' : '}');
            for (unsigned k = 1; k <= n; k++)
                expand(out, text + 1, close, *text == '[' ? k : n + 1 - k, n);
            text = close;
        } else if (*text == '$') {
            text++;
            fprintf(out, "%u", *text == 'n' ? n : i - (*text == 'p'));
        } else {
            fputc(*text, out);
        }
    }
}

/* `heading` starts a line "@ PART" of the frame. */
static void write_part(FILE *out, const char *module, const char *heading, unsigned n)
{
    size_t length = strcspn(heading, ":\n");
    const char *start = memmem(module, strlen(module), heading, length);
    if (start)
        expand(out, start + length, strchrnul(start + length, '@'), 0, n);
    else if (heading[length] == ':')
        expand(out, heading + length + 1, strchr(heading, '\n') + 1, 0, n);
}

static char *fill_frame(const char *module, unsigned n, size_t *size)
{
    char *frame = read_file(HERE "/frame.spvasm", NULL), *text;
    FILE *out = open_memstream(&text, size);
    for (const char *line = frame; *line; line += strcspn(line, "\n") + 1) {
        if (*line == '@')
            write_part(out, module, line, n);
        else
            fwrite(line, 1, strcspn(line, "\n") + 1, out);
    }
    fclose(out);
    free(frame);
    return text;
}

Binary *build_module(const char *name, unsigned n)
{
    char *path = format_string(HERE "/modules/%s.spvasm", name), *module = read_file(path, NULL);
    size_t size;
    char *text = fill_frame(module, n, &size);
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_5);
    spv_binary assembled;
    spv_diagnostic diagnostic;
    if (spvTextToBinary(context, text, size, &assembled, &diagnostic) != SPV_SUCCESS)
        die("%s: %s", path, diagnostic->error);
    size = assembled->wordCount * sizeof(uint32_t);
    Binary *binary = allocate(1, sizeof *binary + size);
    binary->size = size;
    memcpy(binary->words, assembled->code, size);
    spvBinaryDestroy(assembled);
    spvContextDestroy(context);
    free(text);
    free(module);
    free(path);
    return binary;
}

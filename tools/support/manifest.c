#include "support/manifest.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "support/file.h"

const char *manifest_cell(const Manifest *manifest, const ManifestRow *row, const char *column)
{
    for (size_t i = 0; i < manifest->columns.count; i++)
        if (strcmp(manifest->columns.items[i], column) == 0 && row->cells[i])
            return row->cells[i];
    return "-";
}

static char *path_from(const char *folder, const char *path)
{
    return path[0] == '/' ? format_string("%s", path) : format_string("%s/%s", folder, path);
}

static void read_row(const Manifest *manifest, ManifestRow *row, char *line, const char *folder)
{
    row->cells = allocate(manifest->columns.count, sizeof *row->cells);
    for (size_t i = 0; i < manifest->columns.count; i++)
        row->cells[i] = strsep(&line, "\t");
    row->suite = manifest_cell(manifest, row, "suite");
    row->file = manifest_cell(manifest, row, "file");
    row->form = manifest_cell(manifest, row, "form");
    row->entry = manifest_cell(manifest, row, "entry");
    row->stage = manifest_cell(manifest, row, "stage");
    row->capabilities = manifest_cell(manifest, row, "capabilities");
    row->path = path_from(folder, row->file);
    const char *binary = manifest_cell(manifest, row, "binary");
    if (strcmp(binary, "-") != 0)
        row->binary_path = path_from(folder, binary);
}

Manifest manifest_read(const char *path)
{
    Manifest manifest = {0};
    char *text = read_file(path, NULL);
    strings_split(&manifest.lines, text, "\r\n");
    free(text);
    if (manifest.lines.count)
        strings_split(&manifest.columns, manifest.lines.items[0], "\t");
    if (!strings_contain(&manifest.columns, "file"))
        die("%s is not a manifest: its first line names no column \"file\"", path);

    char *path_copy = format_string("%s", path);
    const char *folder = dirname(path_copy);
    manifest.count = manifest.lines.count - 1;
    manifest.rows = allocate(manifest.count, sizeof *manifest.rows);
    for (size_t i = 0; i < manifest.count; i++)
        read_row(&manifest, &manifest.rows[i], manifest.lines.items[i + 1], folder);
    free(path_copy);
    return manifest;
}

void manifest_free(Manifest *manifest)
{
    for (size_t i = 0; i < manifest->count; i++) {
        free(manifest->rows[i].path);
        free(manifest->rows[i].binary_path);
        free(manifest->rows[i].cells);
    }
    free(manifest->rows);
    strings_free(&manifest->columns);
    strings_free(&manifest->lines);
}

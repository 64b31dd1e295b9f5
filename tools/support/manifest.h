/* A corpus manifest: tab-separated, one module a row, under a line that names the columns. */
#ifndef SPVLIFT_SUPPORT_MANIFEST_H
#define SPVLIFT_SUPPORT_MANIFEST_H

#include "support/common.h"

typedef struct ManifestRow {
    const char *suite, *file, *form, *entry, *stage, *capabilities; /* as written */
    char *path;        /* of `file`, from the working folder */
    char *binary_path; /* of the module's binary form, or NULL */
    const char **cells;
} ManifestRow;

typedef struct Manifest {
    ManifestRow *rows;
    size_t count;
    Strings columns;
    Strings lines; /* what the cells point into */
} Manifest;

Manifest manifest_read(const char *path);
/* A row's cell in the named column, or "-" where there is no such column. */
const char *manifest_cell(const Manifest *manifest, const ManifestRow *row, const char *column);
void manifest_free(Manifest *manifest);

#endif

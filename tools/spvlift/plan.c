/* Names each input's outputs, then checks that no file is claimed twice. */
#include "plan.h"

#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "report.h"

/* Extensions that only name the input's form. Others stay, so that a.vert and a.frag differ. */
static const char *const form_extensions[] = {".spv", ".spvasm", ".asm", ".dis",
                                              ".bin", ".out",    ".txt"};

static int stem_length(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof form_extensions / sizeof *form_extensions; i++)
        if (extension != name && strcmp(extension, form_extensions[i]) == 0)
            return (int)(extension - name);
    return (int)strlen(name);
}

static Destination choose_destination(const Arguments *arguments, const char *input,
                                      const char *path, const char *extension)
{
    if (!*path)
        exit_with_usage_error("the name of an output is empty");
    bool ends_in_slash = !*base_name(path);
    bool is_one_of_several = arguments->input_count > 1;
    FileKind kind = file_kind(path);
    if (!is_one_of_several && !ends_in_slash && kind != FILE_FOLDER)
        return (Destination){format_string("%s", path), NULL};

    if (kind != FILE_FOLDER && kind != FILE_ABSENT)
        exit_with_usage_error("several inputs need a folder to write to, and '%s' is not one",
                              path);
    if (is_standard_stream(input))
        exit_with_usage_error("standard input has no name to give its output in '%s'", path);
    const char *name = base_name(input);
    const char *slash = ends_in_slash ? "" : "/";
    return (Destination){
        format_string("%s%s%.*s%s", path, slash, stem_length(name), name, extension), path};
}

/* One use of a file. */
typedef struct Claim {
    char *identity;
    const char *input;
    const char *output; /* NULL where the file is the input itself */
} Claim;

/* Brings the claims on one file together, those that read it first. */
static int compare_claims(const void *left, const void *right)
{
    const Claim *a = left, *b = right;
    int order = strcmp(a->identity, b->identity);
    if (order == 0)
        order = (a->output != NULL) - (b->output != NULL);
    return order ? order : strcmp(a->input, b->input);
}

static size_t add_claim(Claim *claims, size_t count, const char *input, const char *output)
{
    if (output && is_standard_stream(output))
        return count;
    claims[count] = (Claim){file_identity(output ? output : input), input, output};
    return claims[count].identity ? count + 1 : count;
}

static void refuse_clash(const Claim *first, const Claim *second)
{
    if (!second->output || strcmp(first->identity, second->identity) != 0)
        return;
    if (!first->output)
        exit_with_usage_error("writing '%s' would overwrite the input '%s'", second->output,
                              first->input);
    if (first->input == second->input)
        exit_with_usage_error("the source and the reflection would both be written to '%s'",
                              second->output);
    exit_with_usage_error("'%s' and '%s' would both be written to '%s'", first->input,
                          second->input, second->output);
}

static void refuse_clashes(const Plan *plan)
{
    Claim *claims = allocated(calloc(plan->count, 3 * sizeof *claims));
    size_t count = 0;
    for (const Job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
        count = add_claim(claims, count, job->input, NULL);
        count = add_claim(claims, count, job->input, job->source.path);
        if (job->reflection.path)
            count = add_claim(claims, count, job->input, job->reflection.path);
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 1; i < count; i++)
        refuse_clash(&claims[i - 1], &claims[i]);
    for (size_t i = 0; i < count; i++)
        free(claims[i].identity);
    free(claims);
}

void make_plan(Plan *plan, const Arguments *arguments)
{
    if (arguments->input_count > 1 && !arguments->output)
        exit_with_usage_error("several inputs need a folder to write to; name one with -o");
    const char *output = arguments->output ? arguments->output : "-";
    const char *extension = extension_of_target(arguments->target);

    plan->count = arguments->input_count;
    plan->jobs = allocated(calloc(plan->count, sizeof(Job)));
    for (size_t i = 0; i < plan->count; i++) {
        Job *job = &plan->jobs[i];
        job->input = arguments->inputs[i];
        job->source = choose_destination(arguments, job->input, output, extension);
        if (arguments->reflection)
            job->reflection =
                choose_destination(arguments, job->input, arguments->reflection, ".json");
    }
    refuse_clashes(plan);
}

void free_plan(Plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        free(plan->jobs[i].source.path);
        free(plan->jobs[i].reflection.path);
    }
    free(plan->jobs);
}

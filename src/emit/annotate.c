/* --annotate: a comment for each statement, with the result ids and the line that it came from.
 *
 * A statement has the instructions whose places its nodes still carry. One that was folded away
 * goes with the next that was not, which is as a rule the one that used it. */
#include <stdlib.h>

#include "base/text.h"
#include "emit/finisher.h"

enum { LONGEST_FILE_NAME = 60 };

typedef ARRAY(uint32_t) Indices; /* into the program's origins */

typedef struct Annotator {
    Indices **owners; /* by origin: the list of the first statement to have it */
    Indices *list;
} Annotator;

static int compare_place(const void *place, const void *origin)
{
    Place a = *(const Place *)place, b = ((const InstructionOrigin *)origin)->place;
    return (a > b) - (a < b);
}

static const InstructionOrigin *origin_at(const Program *program, Place place)
{
    return bsearch(&place, program->origins.items, program->origins.count,
                   sizeof(InstructionOrigin), compare_place);
}

static void claim(const Site *site, const InstructionOrigin *origin)
{
    Annotator *annotator = site->state;
    if (!origin)
        return;
    uint32_t index = (uint32_t)(origin - site->program->origins.items);
    PUSH(site->program->context, *annotator->list, index);
    if (!annotator->owners[index])
        annotator->owners[index] = annotator->list;
}

static void claim_node(Site *site, Expr *expr)
{
    const InstructionOrigin *origin = origin_at(site->program, expr->place);
    if (origin && !origin->is_declaration)
        claim(site, origin);
}

/* The start and the steps of a `for` share its line. */
static Stmt *line_of(Stmt *stmt)
{
    Stmt *owner = parent_stmt(stmt);
    return owner && owner->kind == STMT_LOOP && stmt->block != owner->body ? owner : stmt;
}

static void start_list(Site *site, Stmt *stmt)
{
    stmt->note = NEW(site->program->context, Indices);
}

static void claim_stmt(Site *site, Stmt *stmt)
{
    Annotator *annotator = site->state;
    annotator->list = line_of(stmt)->note;
    claim(site, origin_at(site->program, stmt->place));
    if (stmt->kind == STMT_DECLARE)
        claim(site, origin_at(site->program, stmt->target->variable->place));
    visit_operands(site, stmt, claim_node);
}

static void adopt_folded(const Program *program, Indices **owners)
{
    Indices *next = NULL;
    for (uint32_t i = program->origins.count; i-- > 0;) {
        const InstructionOrigin *origin = &program->origins.items[i];
        if (owners[i] || origin->ends_function)
            next = owners[i];
        else if (next && !origin->is_declaration)
            PUSH(program->context, *next, i);
    }
}

/* Nothing in it can end the line, or join the next to it. */
static void add_file_name(Text *text, const char *name)
{
    size_t length = strlen(name);
    if (length > LONGEST_FILE_NAME) {
        text_add(text, "...");
        name += length - LONGEST_FILE_NAME;
    }
    for (; *name; name++) {
        if (*name == '\\')
            text_char(text, '/');
        else
            text_char(text, *name >= ' ' && *name <= '~' ? *name : '_');
    }
}

static int compare_indices(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void write_comment(Site *site, Stmt *stmt)
{
    const Program *program = site->program;
    const Indices *list = stmt->note;
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_indices);
    const InstructionOrigin *source = origin_at(program, stmt->place);
    Text text = {.context = program->context};
    for (uint32_t i = 0; i < list->count; i++) {
        const InstructionOrigin *origin = &program->origins.items[list->items[i]];
        if (!source || !source->line)
            source = origin;
        if (origin->id && (i == 0 || list->items[i - 1] != list->items[i])) {
            text_add(&text, " %");
            text_unsigned(&text, origin->id);
        }
    }
    if (source && source->line) {
        text_add(&text, text.length ? ", " : " ");
        add_file_name(&text, source->file ? source->file : "line");
        text_char(&text, ':');
        text_unsigned(&text, source->line);
    }
    stmt->note = text.length && stmt->kind != STMT_CASE ? (void *)text_string(&text) : NULL;
}

void annotate_statements(Program *program)
{
    Annotator annotator = {.owners =
                               NEW_ARRAY(program->context, Indices *, program->origins.count)};
    visit_stmts(program, start_list, NULL);
    visit_stmts(program, claim_stmt, &annotator);
    adopt_folded(program, annotator.owners);
    visit_stmts(program, write_comment, NULL);
}

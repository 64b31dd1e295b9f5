/* An index is free if it is made of constants and loop counters; any other is computed. A computed
 * read becomes a call of a function that tries the elements, and a computed write a loop that does.
 */
#include "lower/es2.h"
#include "lower/interval.h"
#include "lower/retype.h"
#include "lower/statements.h"
#include "lower/unfold.h"
#include "tree/effects.h"

enum {
    LARGEST_FREE_INDEX = 24, /* in nodes */
    ROW_LENGTH = 4,          /* elements that one `return` chooses from */
    MOST_ROWS = 16,          /* in one block */
    LONGEST_SPELT_OUT = 16,  /* array that is no table; a longer one is searched by a loop */
};

typedef struct Indexer {
    bool (*is_exempt)(const Variable *variable);
    uint32_t counter_mark;
    const Expr **copies;       /* by local: the free value that it holds here, or NULL */
    Function **global_readers; /* by global */
    Functions readers;         /* that take what they index as an argument */
    bool has_computed, has_replaced;
} Indexer;

/* Marks an OP_INDEX from the first walk on. No other pass sees it. */
enum { EXPR_COMPUTED = 0x40 };

static bool is_computed(const Expr *expr)
{
    return expr->flags & EXPR_COMPUTED;
}

static bool is_table(const Expr *expr)
{
    return expr->op == OP_VARIABLE && expr->variable->storage == STORAGE_CONSTANT &&
           expr->variable->initializer->op == OP_CONSTRUCT && expr->type->kind == TYPE_ARRAY;
}

/* ---- Telling them apart ---- */

static bool is_free_operation(const Expr *expr)
{
    Op op = expr->op;
    return op == OP_CONSTANT || op == OP_SWIZZLE || op == OP_CONSTRUCT || op == OP_CONVERT ||
           op == OP_SELECT || (op >= OP_NEGATE && op <= OP_DIVIDE) ||
           (((op >= OP_NOT && op <= OP_OR) || is_comparison(op)) && is_scalar(expr->type));
}

typedef struct Freedom {
    int room;
    bool has_counter, has_copy;
} Freedom;

static bool is_free(const Indexer *indexer, const Expr *expr, Freedom *freedom)
{
    if (--freedom->room < 0 || !is_scalar_or_vector(expr->type))
        return false;
    if (expr->op == OP_VARIABLE) {
        const Variable *variable = expr->variable;
        if (is_global(variable))
            return variable->storage == STORAGE_CONSTANT ||
                   variable->storage == STORAGE_SPEC_CONSTANT;
        const Expr *copied = indexer->copies[variable->index];
        freedom->has_copy |= copied != NULL;
        freedom->has_counter |= variable->mark == indexer->counter_mark;
        return copied ? is_free(indexer, copied, freedom) : variable->mark == indexer->counter_mark;
    }
    for (uint32_t i = 0; i < expr->count; i++)
        if (!is_free(indexer, expr->args[i], freedom))
            return false;
    return is_free_operation(expr);
}

static void replace_copy(Site *site, Expr *expr)
{
    const Indexer *indexer = site->state;
    if (expr->op == OP_VARIABLE && !is_global(expr->variable) &&
        indexer->copies[expr->variable->index]) {
        *expr = *clone_expr(site->program, indexer->copies[expr->variable->index]);
        visit_expr(site, expr, replace_copy);
    }
}

static void classify_index(Site *site, Expr *expr)
{
    Indexer *indexer = site->state;
    if (expr->op != OP_INDEX)
        return;
    Expr *base = expr->args[0];
    Expr *index = expr->args[1];
    const Variable *root = root_variable(base);
    Interval values = interval_of(site->function, index);
    if (is_exact(values) && is_within(values, 0, base->type->count - 1.0) && !is_impure(index)) {
        uint32_t at = (uint32_t)values.least;
        if (is_table(base)) {
            *expr = *clone_expr(site->program, base->variable->initializer->args[at]);
            return;
        }
        if (index->op != OP_CONSTANT && !(root_variable(index) && is_global(root_variable(index))))
            *index = *expr_constant(site->program, INT_TYPE, at);
    }
    if (root && indexer->is_exempt && indexer->is_exempt(root))
        return;
    Freedom freedom = {.room = LARGEST_FREE_INDEX};
    if (!is_free(indexer, index, &freedom)) {
        expr->flags |= EXPR_COMPUTED;
        indexer->has_computed = true;
    } else if (freedom.has_copy) {
        visit_expr(site, index, replace_copy);
        indexer->has_replaced = true;
    }
}

/* A local that is assigned only here stands for its value until the block ends. */
static void classify_block(Site *site, const Block *block)
{
    Indexer *indexer = site->state;
    FOR_EACH_STMT (stmt, block) {
        visit_operands(site, stmt, classify_index);
        const Variable *assigned = assigned_variable(stmt);
        Freedom freedom = {.room = LARGEST_FREE_INDEX};
        if (assigned && assigned->storage == STORAGE_LOCAL &&
            has_one_value(site->function, assigned) && is_free(indexer, stmt->value, &freedom) &&
            freedom.has_counter)
            indexer->copies[assigned->index] = stmt->value;
        if (stmt->kind == STMT_LOOP)
            counter_of(stmt)->mark = indexer->counter_mark;
        if (stmt->body)
            classify_block(site, stmt->body);
        if (stmt->other)
            classify_block(site, stmt->other);
    }
    FOR_EACH_STMT (stmt, block)
        if (assigned_variable(stmt) && !is_global(assigned_variable(stmt)))
            indexer->copies[assigned_variable(stmt)->index] = NULL;
}

static void mark_read(Site *site, Expr *expr)
{
    if (expr->op == OP_VARIABLE && expr != site->stmt->target)
        expr->variable->mark = *(const uint32_t *)site->state;
}

static void drop_unread(Site *site, Stmt *stmt)
{
    const Variable *assigned = assigned_variable(stmt);
    if (assigned && assigned->storage == STORAGE_LOCAL && is_integer(assigned->type) &&
        assigned->mark != *(const uint32_t *)site->state && !is_impure(stmt->value))
        remove_stmt(stmt);
}

/* Those that served only as indices. */
static void drop_idle_copies(Program *program, Function *function)
{
    uint32_t read = new_mark(program);
    Site site = {program, function, NULL, &read};
    visit_block_exprs(&site, function->body, mark_read);
    visit_block_stmts(&site, function->body, drop_unread);
}

/* ---- Searching loops ---- */

static Expr *find_computed(const Expr *place)
{
    for (; is_access(place); place = place->args[0])
        if (is_computed(place))
            return (Expr *)place;
    return NULL;
}

static bool has_computed_index(const Expr *place)
{
    return find_computed(place) != NULL;
}

/* Where `expr` has `index` as a computed index into something no longer, gives it the counter. */
static void share_counter(Program *program, Expr *expr, const Expr *access, Variable *counter)
{
    for (uint32_t i = 0; i < expr->count; i++)
        share_counter(program, expr->args[i], access, counter);
    if (is_computed(expr) && expr->args[0]->type->count == access->args[0]->type->count &&
        same_expr(expr->args[1], access->args[1])) {
        expr->args[1] = expr_variable(program, counter);
        expr->flags &= (uint8_t)~EXPR_COMPUTED;
    }
}

/* `for (int k...) if (k == index) stmt`, where the statement has `k` for that index. */
static void search(Site site, Stmt *stmt, Expr *access)
{
    Program *program = site.program;
    bool is_pure = !stmt->value || !is_impure(stmt->value);
    site.stmt = stmt;
    Stmt *loop = insert_trips(&site, "k", access->args[0]->type->count);
    Variable *counter = counter_of(loop);
    Expr *index = access->args[1];
    access->flags &= (uint8_t)~EXPR_COMPUTED;
    if (is_pure && !is_impure(index))
        share_counter(program, stmt->value, access, counter);
    access->args[1] = expr_variable(program, counter);
    if (index->op != OP_VARIABLE || !is_pure) {
        site.stmt = loop->previous;
        hoist(&site, index)->name = "index";
    }
    Expr *is_found = expr_compare(program, OP_EQUAL, expr_variable(program, counter),
                                  expr_convert(program, INT_TYPE, index));
    append(loop->body, stmt_guard(program, is_found, remove_stmt(stmt)));
}

static bool writes_computed(const Expr *operation)
{
    for (uint32_t i = 0; i < operation->count; i++)
        if (is_written_operand(operation, i) && has_computed_index(operation->args[i]))
            return true;
    return false;
}

static void copy_back_computed(Site *site, Expr *expr)
{
    copy_back_operands(site, expr, has_computed_index);
}

static void lower_write(Site *site, Stmt *stmt)
{
    for (Expr *access; stmt->target && (access = find_computed(stmt->target));)
        search(*site, stmt, access);
}

/* ---- Reading functions ---- */

typedef struct Reader {
    Program *program;
    const Expr *whole;
    Variable *index;
} Reader;

static Expr *is_below(const Reader *reader, uint32_t end)
{
    Program *program = reader->program;
    return expr_compare(program, OP_LESS, expr_variable(program, reader->index),
                        expr_constant(program, INT_TYPE, end));
}

static Expr *choose(const Reader *reader, uint32_t first, uint32_t end)
{
    Program *program = reader->program;
    Expr *element = is_table(reader->whole)
                        ? clone_expr(program, reader->whole->variable->initializer->args[first])
                        : expr_part(program, clone_expr(program, reader->whole), first);
    if (first + 1 == end)
        return element;
    return expr_select(program, is_below(reader, first + 1), element,
                       choose(reader, first + 1, end));
}

static void append_rows(const Reader *reader, Block *block, uint32_t first, uint32_t end)
{
    Program *program = reader->program;
    uint32_t share = ROW_LENGTH;
    while (end - first > share * MOST_ROWS)
        share *= MOST_ROWS;
    for (; end - first > share; first += share) {
        Stmt *branch = append(block, new_stmt(program, STMT_IF, is_below(reader, first + share)));
        append_rows(reader, branch->body, first, first + share);
    }
    if (end - first > ROW_LENGTH)
        append_rows(reader, block, first, end);
    else
        append(block, new_stmt(program, STMT_RETURN, choose(reader, first, end)));
}

/* It reads the global, or with none, its first argument. */
static Function *new_reader(Program *program, const Type *type, Variable *global)
{
    const char *name = type->kind == TYPE_ARRAY    ? "element_at"
                       : type->kind == TYPE_MATRIX ? "column_at"
                                                   : "lane_at";
    if (global)
        name = arena_format(program->context, "%s_at", global->name ? global->name : "table");
    Function *function = new_function(program, type->element, name);
    Expr *whole =
        expr_variable(program, global ? global : new_parameter(program, function, type, "a"));
    Reader reader = {program, whole, new_parameter(program, function, INT_TYPE, "i")};
    if (is_table(whole) || type->count <= LONGEST_SPELT_OUT) {
        append_rows(&reader, function->body, 0, type->count);
        return function;
    }
    Expr *access = expr_index(program, whole, expr_variable(program, reader.index));
    search((Site){.program = program, .function = function},
           append(function->body, new_stmt(program, STMT_RETURN, access)), access);
    append(function->body, new_stmt(program, STMT_RETURN, choose(&reader, 0, 1)));
    return function;
}

static Function *reader_for(Site *site, const Expr *whole)
{
    Indexer *indexer = site->state;
    if (whole->op == OP_VARIABLE && is_global(whole->variable)) {
        Function **reader = &indexer->global_readers[whole->variable->index];
        return *reader =
                   *reader ? *reader : new_reader(site->program, whole->type, whole->variable);
    }
    FOR_EACH (Function, reader, indexer->readers)
        if (same_type(reader->parameters.items[0]->type, whole->type))
            return reader;
    Function *reader = new_reader(site->program, whole->type, NULL);
    PUSH(site->program->context, indexer->readers, reader);
    return reader;
}

static bool cannot_be_returned(const Expr *expr)
{
    return is_computed(expr) && holds_array(expr->type);
}

static void lower_read(Site *site, Expr *expr)
{
    Program *program = site->program;
    if (!is_computed(expr))
        return;
    if (cannot_be_returned(expr)) {
        if (!root_variable(expr))
            hoist(site, expr->args[0]);
        Variable *element = new_local(program, site->function, expr->type, NULL);
        Expr *access = move_expr(program, expr);
        *expr = *expr_variable(program, element);
        search(*site, insert_before(site->stmt, stmt_set(program, element, access)), access);
        return;
    }
    if (expr->args[0]->type->kind == TYPE_MATRIX && is_literal(expr->args[0]))
        hoist(site, expr->args[0])->name = "table";
    Expr *call = expr_call(program, reader_for(site, expr->args[0]));
    call->args[0] = expr->args[0];
    call->args[call->count - 1] = expr_convert(program, INT_TYPE, expr->args[1]);
    *expr = *call;
}

void lower_indices(Program *program, bool (*is_exempt)(const Variable *variable))
{
    if (!program->uses[OP_INDEX])
        return;
    Context *context = program->context;
    Indexer indexer = {.is_exempt = is_exempt, .counter_mark = new_mark(program)};
    infer_intervals(program);
    FOR_EACH (Function, function, program->functions) {
        indexer.copies = NEW_ARRAY(context, const Expr *, function->locals.count);
        indexer.has_replaced = false;
        classify_block(&(Site){program, function, NULL, &indexer}, function->body);
        if (indexer.has_replaced)
            drop_idle_copies(program, function);
    }
    if (!indexer.has_computed)
        return;
    indexer.global_readers = NEW_ARRAY(context, Function *, program->globals.count);
    visit_unfolding(program, &(Unfolding){writes_computed, copy_back_computed, NULL}, NULL);
    visit_stmts(program, lower_write, NULL);
    visit_unfolding(program, &(Unfolding){cannot_be_returned, lower_read, NULL}, &indexer);
    order_functions(program);
}

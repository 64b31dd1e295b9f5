/* A temporary struct that is never used as a whole becomes a temporary for each member. */
#include "refine/refiner.h"

enum { MOST_MEMBERS = 64 };

typedef struct Record {
    int32_t whole_uses;
    bool is_built; /* here, rather than copied from elsewhere */
    Variable **members;
} Record;

typedef struct Splitter {
    Record *records; /* by a local's index */
    uint32_t count;
} Splitter;

static Record *record_of(const Site *site, const Expr *expr)
{
    const Splitter *splitter = site->state;
    const Variable *local = as_temporary(expr);
    bool is_record = local && local->type->kind == TYPE_STRUCT && local->index < splitter->count &&
                     local->type->count <= MOST_MEMBERS;
    return is_record ? &splitter->records[local->index] : NULL;
}

static void count_use(Site *site, Expr *expr)
{
    Record *record = record_of(site, expr->op == OP_MEMBER ? expr->args[0] : expr);
    if (record)
        record->whole_uses += expr->op == OP_MEMBER ? -1 : 1;
}

static void count_stmt(Site *site, Stmt *stmt)
{
    visit_operands(site, stmt, count_use);
    Record *record = stmt->target ? record_of(site, access_base(stmt->target)) : NULL;
    if (!record)
        return;
    record->is_built = true;
    Op op = stmt->value->op;
    if (!stmt->target->count && (op == OP_CONSTRUCT || op == OP_ZERO || op == OP_UNDEFINED) &&
        !mentions(stmt->value, stmt->target->variable))
        record->whole_uses--;
}

static Variable *member_of(Site *site, const Expr *whole, uint32_t index)
{
    Record *record = record_of(site, whole);
    if (!record->members)
        record->members = NEW_ARRAY(site->program->context, Variable *, whole->type->count);
    if (!record->members[index]) {
        const Member *member = &whole->type->record->members[index];
        record->members[index] = new_temporary(site->program, site->function, member->type);
        record->members[index]->name = member->name;
    }
    return record->members[index];
}

static bool is_split(const Site *site, const Expr *expr)
{
    const Record *record = record_of(site, expr);
    return record && record->is_built && !record->whole_uses;
}

static void split_access(Site *site, Expr *expr)
{
    if (expr->op == OP_MEMBER && is_split(site, expr->args[0]))
        *expr = *expr_variable(site->program, member_of(site, expr->args[0], expr->member));
}

static void split_stmt(Site *site, Stmt *stmt)
{
    visit_operands(site, stmt, split_access);
    if (!stmt->target || !is_split(site, stmt->target))
        return;
    Expr *value = stmt->value;
    for (uint32_t i = 0; i < value->type->count; i++) {
        Expr *part =
            value->op == OP_CONSTRUCT ? value->args[i] : expr_part(site->program, value, i);
        insert_before(stmt, stmt_set(site->program, member_of(site, stmt->target, i), part));
    }
    remove_stmt(stmt);
}

void split_records(Refiner *refiner)
{
    Function *function = refiner->function;
    uint32_t count = function->locals.count;
    Splitter splitter = {NEW_ARRAY(refiner->program->context, Record, count), count};
    Site site = {.program = refiner->program, .function = function, .state = &splitter};
    visit_block_stmts(&site, function->body, count_stmt);
    visit_block_stmts(&site, function->body, split_stmt);
    refiner->changed |= function->locals.count != count;
}

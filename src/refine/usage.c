/* Counts how each local of a function is read and written. */
#include "refine/refiner.h"

typedef struct Counter {
    Refiner *refiner;
    Usage *usage;
    Memory written;      /* in the innermost loop so far */
    uint32_t impurities; /* the impure operations so far */
} Counter;

static void count_write(Counter *counter, const Expr *place)
{
    Variable *root = root_variable(place);
    if (!root || is_global(root)) {
        counter->written |= written_memory(place);
        return;
    }
    Usage *usage = &counter->usage[root->index];
    usage->writes++;
    if (usage->reads) {
        usage->is_rewritten = true;
        PUSH(counter->refiner->program->context, counter->refiner->rewrites, root);
    }
}

/* Returns whether the node itself is impure. */
static bool count_effects(Counter *counter, const Expr *expr)
{
    Effects effects = {0};
    add_own_effects(&effects, expr);
    if (!effects.is_impure)
        return false;
    counter->written |= effects.writes;
    counter->impurities++;
    for (uint32_t i = 0; i < expr->count; i++)
        if (is_written_operand(expr, i))
            count_write(counter, expr->args[i]);
    return true;
}

static bool count_expr(Counter *counter, const Expr *expr)
{
    if (expr->op == OP_VARIABLE && !is_global(expr->variable))
        counter->usage[expr->variable->index].reads++;
    for (uint32_t i = 0; i < expr->count; i++) {
        const Expr *arg = expr->args[i];
        if (arg->op == OP_VARIABLE && !is_global(arg->variable) && !arg->effects)
            counter->usage[arg->variable->index].reads++;
        else if (arg->op != OP_CONSTANT)
            count_expr(counter, arg);
    }
    return (expr->effects || expr->written || expr->op == OP_CALL) && count_effects(counter, expr);
}

static void count_target(Counter *counter, const Expr *target)
{
    const Expr *place = target;
    for (; is_access(place); place = place->args[0])
        if (place->op == OP_INDEX)
            count_expr(counter, place->args[1]);
    if (place->op != OP_VARIABLE)
        count_expr(counter, place);
    count_write(counter, target);
}

static void count_block(Counter *counter, Block *block);

static void count_loop(Counter *counter, Stmt *loop)
{
    Refiner *refiner = counter->refiner;
    LoopWrites *writes = NEW(refiner->program->context, LoopWrites);
    Memory outer = counter->written;
    counter->written = 0;
    writes->first = refiner->rewrites.count;
    count_block(counter, loop->body);
    count_block(counter, loop->other);
    writes->end = refiner->rewrites.count;
    writes->memory = counter->written;
    counter->written |= outer;
    loop->note = writes;
}

static void count_block(Counter *counter, Block *block)
{
    FOR_EACH_STMT (stmt, block) {
        if (stmt->kind == STMT_LOOP) {
            count_loop(counter, stmt);
            continue;
        }
        uint32_t expected = counter->impurities;
        if (stmt->value)
            expected += count_expr(counter, stmt->value);
        if (stmt->target)
            count_target(counter, stmt->target);
        stmt->note = counter->impurities == expected ? NULL : stmt;
        if (stmt->body)
            count_block(counter, stmt->body);
        if (stmt->other)
            count_block(counter, stmt->other);
    }
}

void count_usage(Refiner *refiner)
{
    Context *context = refiner->program->context;
    refiner->usage = SCRATCH_ARRAY(context, Usage, refiner->function->locals.count);
    refiner->rewrites.count = 0;
    count_block(&(Counter){.refiner = refiner, .usage = refiner->usage}, refiner->function->body);
}

void count_reads(Refiner *refiner, const Expr *expr)
{
    if (expr->op == OP_VARIABLE && !is_global(expr->variable))
        usage_of(refiner, expr->variable)->reads++;
    for (uint32_t i = 0; i < expr->count; i++)
        count_reads(refiner, expr->args[i]);
}

/* A loop keeps its own counter where that starts from a constant and its trips can be bounded.
 * Otherwise an added counter counts them, and the loop's own tests end it. */
#include <math.h>

#include "lower/es2.h"
#include "lower/statements.h"
#include "lower/trips.h"
#include "tree/effects.h"

enum { LONG_LOOP_TRIPS = 65536 };

typedef struct Plan {
    Stmt *loop;
    const Induction *induction; /* the counter to keep, or NULL */
    Trips trips;
    double start;
} Plan;

typedef struct Bounder {
    ARRAY(Plan) plans;
    uint32_t cut_at;
} Bounder;

/* ---- Choosing ---- */

static bool is_last_in_trip(const Stmt *loop, const Stmt *stmt)
{
    return !next_in_trip(loop, stmt);
}

static bool can_keep_counter(const Plan *plan, Interval start)
{
    const Induction *induction = plan->induction;
    if (induction->stride == 0 || !is_exact(start) || plan->trips.most > MOST_TRIPS ||
        is_impure(induction->start->value))
        return false;
    /* Nothing can stand in for a float that has been rounded at each step. */
    if (induction->counter->type == FLOAT_TYPE)
        return plan->trips.is_exact && induction->is_leading && !induction->is_read_outside &&
               is_last_in_trip(plan->loop, induction->step);
    double end = start.least + plan->trips.most * induction->stride;
    return fmax(fabs(start.least), fabs(end)) <= INT32_MAX && fabs(induction->stride) <= INT32_MAX;
}

static bool is_better(const Plan *plan, const Plan *best)
{
    if (!plan->induction != !best->induction)
        return plan->induction;
    if (plan->trips.is_exact != best->trips.is_exact && plan->induction)
        return plan->trips.is_exact;
    return plan->trips.most < best->trips.most;
}

/* A scope, which lower_control_flow gave the form of `do ... while (false)`. */
static bool is_scope(const Stmt *loop)
{
    const Stmt *test = only_stmt(loop->other);
    return is_exit_test(test, loop) && test->value->op == OP_CONSTANT && test->value->bits;
}

static void plan_loop(Site *site, Stmt *loop)
{
    if (loop->kind != STMT_LOOP)
        return;
    Bounder *bounder = site->state;
    const LoopFacts *facts = loop->note;
    bool runs_once = is_scope(loop) || (!facts->continues.count && ends_in_jump(loop->body));
    Plan best = {.loop = loop, .trips.most = runs_once ? 1 : INFINITY};
    FOR_EACH (Induction, induction, facts->inductions) {
        Interval start = start_of(site->function, induction);
        Plan plan = {loop, induction, count_trips(site->function, loop, induction), start.least};
        if (!can_keep_counter(&plan, start))
            plan.induction = NULL;
        if (is_better(&plan, &best))
            best = plan;
    }
    if (bounder->cut_at && best.trips.most > MOST_TRIPS && !best.trips.is_exact) {
        best.trips.most = bounder->cut_at;
        FOR_EACH (Induction, induction, facts->inductions) {
            Interval start = start_of(site->function, induction);
            Plan plan = {loop, induction, best.trips, start.least};
            if (!best.induction && can_keep_counter(&plan, start))
                best = plan;
        }
    }
    PUSH(site->program->context, bounder->plans, best);
}

/* ---- The form ---- */

/* Makes the continuing block, which lower_control_flow left short if it matters, part of the body.
 */
static void empty_continuing(Program *program, Stmt *loop)
{
    LoopFacts *facts = loop->note;
    FOR_EACH (Stmt, jump, facts->continues) {
        FOR_EACH_STMT (stmt, loop->other) {
            Stmt *copy = insert_before(jump, remove_stmt(append_copy(program, jump->block, stmt)));
            if (copy->body)
                PUSH(program->context, facts->breaks, copy->body->last);
        }
    }
    move_rest(loop->other->first, loop->body);
}

static Expr *stepped(Program *program, Variable *counter, double stride)
{
    const Type *type = counter->type;
    return expr_binary(program, stride < 0 ? OP_SUBTRACT : OP_ADD, type,
                       expr_variable(program, counter), expr_number(program, type, fabs(stride)));
}

static void add_header(Program *program, Stmt *loop, Variable *counter, Expr *start, Expr *goes_on,
                       double stride)
{
    insert_before(loop, stmt_set(program, counter, start));
    prepend(loop->body,
            stmt_guard(program, expr_not(program, goes_on), stmt_jump(program, STMT_BREAK, loop)));
    append(loop->other, stmt_set(program, counter, stepped(program, counter, stride)));
}

static void add_counter(Site *site, Stmt *loop, const char *name, double trips)
{
    Program *program = site->program;
    Variable *counter = new_local(program, site->function, INT_TYPE, name);
    Expr *goes_on = expr_compare(program, OP_LESS, expr_variable(program, counter),
                                 expr_number(program, INT_TYPE, trips));
    add_header(program, loop, counter, expr_zero(program, INT_TYPE), goes_on, 1);
}

/* Puts a loop inside another, and has its breaks leave both. */
static void repeat_loop(Site *site, Stmt *loop)
{
    Program *program = site->program;
    const LoopFacts *facts = loop->note;
    Variable *done = new_local(program, site->function, BOOL_TYPE, "done");
    if (facts->breaks.count)
        insert_before(loop, stmt_set(program, done, expr_constant(program, BOOL_TYPE, false)));
    FOR_EACH (Stmt, jump, facts->breaks)
        insert_before(jump, stmt_set(program, done, expr_constant(program, BOOL_TYPE, true)));
    site->stmt = loop;
    Stmt *outer = insert_trips(site, "lap", LONG_LOOP_TRIPS);
    append(outer->body, remove_stmt(loop));
    if (facts->breaks.count)
        append(outer->body, stmt_guard(program, expr_variable(program, done),
                                       stmt_jump(program, STMT_BREAK, outer)));
    program->has_long_loops = true;
}

static void count_apart(Site *site, const Plan *plan)
{
    Stmt *loop = plan->loop;
    double trips = plan->trips.most;
    if (is_scope(loop))
        remove_stmt(loop->other->first);
    empty_continuing(site->program, loop);
    const Stmt *last = loop->body->last;
    if (trips == 1 && last && last->kind == STMT_BREAK)
        remove_stmt(loop->body->last);
    if (trips > MOST_TRIPS)
        repeat_loop(site, loop);
    add_counter(site, loop, trips == 1 ? "once" : "trip",
                trips > MOST_TRIPS ? LONG_LOOP_TRIPS : trips);
}

/* ---- Keeping the counter ---- */

/* Takes an operand of && or || out of a condition. Returns what is left, or NULL. */
static Expr *without_operand(Expr *condition, const Expr *operand)
{
    if (condition == operand)
        return NULL;
    if (condition->op != OP_NOT && condition->op != OP_AND && condition->op != OP_OR)
        return condition;
    for (uint32_t i = 0; i < condition->count; i++) {
        Expr *rest = without_operand(condition->args[i], operand);
        if (!rest)
            return condition->op == OP_NOT ? NULL : condition->args[1 - i];
        condition->args[i] = rest;
    }
    return condition;
}

static void drop_comparison(Program *program, const Induction *induction)
{
    Stmt *test = induction->test;
    test->value = without_operand(test->value, induction->comparison);
    if (!test->value)
        remove_stmt(test);
    else if (test->value->op == OP_NOT)
        test->value = expr_not(program, test->value->args[0]);
}

typedef struct Renaming {
    const Stmt *loop;
    const Induction *induction;
    Variable *counter;
    bool is_after_step;
} Renaming;

/* What the module's counter holds at this point. */
static Expr *original_value(Program *program, const Renaming *renaming)
{
    const Induction *induction = renaming->induction;
    Expr *value = renaming->is_after_step ? stepped(program, renaming->counter, induction->stride)
                                          : expr_variable(program, renaming->counter);
    return expr_convert(program, induction->counter->type, value);
}

static void rename_use(Site *site, Expr *expr)
{
    const Renaming *renaming = site->state;
    if (is_variable(expr, renaming->induction->counter))
        *expr = *original_value(site->program, renaming);
}

static void rename_in_stmt(Site *site, Stmt *stmt)
{
    const Renaming *renaming = site->state;
    const Induction *induction = renaming->induction;
    visit_operands(site, stmt, rename_use);
    bool leaves = (stmt->kind == STMT_BREAK && stmt->jump == renaming->loop) ||
                  (stmt->kind == STMT_RETURN && induction->counter->direction != PASS_IN);
    if (leaves && induction->is_read_outside)
        insert_before(stmt, stmt_set(site->program, induction->counter,
                                     original_value(site->program, renaming)));
}

/* Gives the loop a counter that nothing else uses, and that only the end of a trip changes. */
static Variable *own_counter(Site *site, const Plan *plan)
{
    const Induction *induction = plan->induction;
    Variable *original = induction->counter;
    const Type *type = original->type == UINT_TYPE ? INT_TYPE : original->type;
    if (type == original->type && !induction->is_shared && !induction->is_read_outside &&
        is_last_in_trip(plan->loop, induction->step))
        return original;

    const char *name = induction->is_read_outside ? NULL : original->name;
    Renaming renaming = {plan->loop, induction,
                         new_local(site->program, site->function, type, name), false};
    Site inner = {site->program, site->function, NULL, &renaming};
    for (Stmt *stmt = next_in_trip(plan->loop, NULL); stmt; stmt = next_in_trip(plan->loop, stmt)) {
        renaming.is_after_step |= stmt == induction->step;
        if (stmt->body)
            visit_block_stmts(&inner, stmt->body, rename_in_stmt);
        if (stmt->other)
            visit_block_stmts(&inner, stmt->other, rename_in_stmt);
        rename_in_stmt(&inner, stmt);
    }
    return renaming.counter;
}

/* The module's own spelling of a constant, where Skia would take it as one. */
static Expr *constant_like(Program *program, const Expr *written, const Type *type, double value)
{
    bool is_named = written->op == OP_VARIABLE && written->type == type &&
                    written->variable->initializer && written->variable->storage != STORAGE_PRIVATE;
    return is_named ? clone_expr(program, written) : expr_number(program, type, value);
}

/* Whether the header takes over from the loop's test. */
static bool replaces_test(const Plan *plan)
{
    const Induction *induction = plan->induction;
    return plan->trips.is_exact && is_exit_test(induction->test, plan->loop) &&
           !is_impure(induction->test->value) &&
           (induction->is_leading || is_last_in_trip(plan->loop, induction->test));
}

static void count_by_induction(Site *site, const Plan *plan)
{
    Program *program = site->program;
    const Induction *induction = plan->induction;
    Stmt *loop = plan->loop;
    const Type *type = induction->counter->type == FLOAT_TYPE ? FLOAT_TYPE : INT_TYPE;
    double end = plan->start + plan->trips.most * induction->stride;
    Op op = induction->stride > 0 ? OP_LESS : OP_GREATER;
    Expr *limit = expr_number(program, type, end);
    double written_limit = interval_of(site->function, induction->limit).least;
    if (replaces_test(plan)) {
        if (induction->is_leading && plan->trips.most > 0 && induction->goes_on != OP_NOT_EQUAL &&
            !induction->is_converted && fabs(written_limit) <= fmax(fabs(end), fabs(plan->start))) {
            op = induction->goes_on;
            limit = constant_like(program, induction->limit, type, written_limit);
        }
        drop_comparison(program, induction);
    }
    Expr *start = constant_like(program, induction->start->value, type, plan->start);
    Variable *counter = own_counter(site, plan);
    remove_stmt(induction->step);
    empty_continuing(program, loop);
    if (!induction->is_read_outside || induction->start->next == loop)
        remove_stmt(induction->start);
    if (induction->is_read_outside)
        insert_before(loop, stmt_set(program, induction->counter,
                                     expr_number(program, induction->counter->type, end)));
    add_header(program, loop, counter, start,
               expr_compare(program, op, expr_variable(program, counter), limit),
               induction->stride);
}

void bound_loops(Program *program, uint32_t cut_at)
{
    infer_intervals(program);
    FOR_EACH (Function, function, program->functions) {
        Bounder bounder = {.cut_at = cut_at};
        Site site = {.program = program, .function = function, .state = &bounder};
        visit_block_stmts(&site, function->body, plan_loop);
        for (uint32_t i = 0; i < bounder.plans.count; i++) {
            const Plan *plan = &bounder.plans.items[i];
            program->place = plan->loop->place;
            if (plan->induction)
                count_by_induction(&site, plan);
            else
                count_apart(&site, plan);
        }
    }
}

#include "tree/effects.h"

#include "tree/walk.h"

Memory written_memory(const Expr *place)
{
    const Variable *root = root_variable(place);
    /* Every output is also in MEMORY_OUTPUTS so that a barrier reaches it, not so that they reach
     * each other. */
    return root ? root->memory & ~(Memory)MEMORY_OUTPUTS : MEMORY_DEVICE;
}

static void merge(Effects *effects, const Effects *more)
{
    effects->reads |= more->reads;
    effects->writes |= more->writes;
    effects->is_anchored |= more->is_anchored;
    effects->is_impure |= more->is_impure;
}

void add_own_effects(Effects *effects, const Expr *expr)
{
    if (expr->op == OP_VARIABLE)
        effects->reads |= expr->variable->memory;
    else if (expr->op == OP_CALL)
        merge(effects, &expr->callee->effects);

    if (expr->effects & EFFECT_READS)
        effects->reads |= MEMORY_DEVICE | MEMORY_WORKGROUP;
    if (expr->effects & EFFECT_WRITES)
        merge(effects, &(Effects){MEMORY_SHARED, MEMORY_SHARED, .is_impure = true});
    if (expr->effects & EFFECT_ANCHORED)
        effects->is_anchored = true;

    if (expr->op != OP_CALL && !expr->written)
        return;
    for (uint32_t i = 0; i < expr->count; i++) {
        if (is_written_operand(expr, i)) {
            effects->writes |= written_memory(expr->args[i]);
            effects->is_impure = true;
        }
    }
}

void add_effects(Effects *effects, const Expr *expr)
{
    add_own_effects(effects, expr);
    for (uint32_t i = 0; i < expr->count; i++)
        add_effects(effects, expr->args[i]);
}

bool is_impure(const Expr *expr)
{
    Effects effects = {0};
    add_effects(&effects, expr);
    return effects.is_impure;
}

static void summarize_stmt(Site *site, Stmt *stmt)
{
    Effects *effects = site->state;
    if (stmt->value)
        add_effects(effects, stmt->value);
    if (stmt->target) {
        add_effects(effects, stmt->target);
        effects->writes |= written_memory(stmt->target);
    }
    /* A discard ends the invocation's stores and its part in derivatives. */
    if (stmt->kind == STMT_DISCARD)
        merge(effects, &(Effects){MEMORY_SHARED, MEMORY_SHARED, .is_anchored = true});
}

void summarize_function(Program *program, Function *function)
{
    Effects effects = {0};
    Site site = {.program = program, .function = function, .state = &effects};
    visit_block_stmts(&site, function->body, summarize_stmt);
    effects.is_impure = effects.writes != 0; /* what it does to its own locals is not seen */
    function->effects = effects;
}

/* The call graph may be deeper than the stack, so the search keeps its own. */
typedef struct Visit {
    Function *function;
    ARRAY(const Expr *) calls;
    uint32_t next_call;
} Visit;

typedef struct Search {
    Program *program;
    ARRAY(Visit) path;
    Functions ordered;
    uint32_t on_path, done; /* marks */
} Search;

static void collect_call(Site *site, Expr *expr)
{
    Visit *visit = site->state;
    if (expr->op == OP_CALL)
        PUSH(site->program->context, visit->calls, expr);
}

static void descend(Search *search, Function *function)
{
    Visit visit = {.function = function};
    Site site = {.program = search->program, .function = function, .state = &visit};
    if (search->program->uses[OP_CALL])
        visit_block_exprs(&site, function->body, collect_call);
    function->mark = search->on_path;
    PUSH(search->program->context, search->path, visit);
}

static void order_from(Search *search, Function *root)
{
    Program *program = search->program;
    if (root->mark != search->done)
        descend(search, root);
    while (search->path.count) {
        Visit *visit = &LAST(search->path);
        if (visit->next_call == visit->calls.count) {
            visit->function->mark = search->done;
            PUSH(program->context, search->ordered, visit->function);
            search->path.count--;
            continue;
        }
        const Expr *call = visit->calls.items[visit->next_call++];
        if (call->callee->mark == search->on_path)
            fail(program->context, SPVLIFT_INVALID, call->place, "a shader may not be recursive");
        if (call->callee->mark != search->done)
            descend(search, call->callee);
    }
}

void order_functions(Program *program)
{
    Search search = {.program = program};
    search.on_path = new_mark(program);
    search.done = new_mark(program);
    FOR_EACH (Function, function, program->functions)
        if (function->is_kept)
            order_from(&search, function);
    order_from(&search, program->entry);
    program->functions = search.ordered;
    FOR_EACH (Function, function, program->functions)
        if (function != program->entry)
            summarize_function(program, function);
}

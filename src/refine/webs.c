/* Slang allocates variables like registers, so that one serves several unrelated ends. This gives
 * each end a variable of its own.
 *
 * A variable's stores are numbered in the order of the text. A read can see the last one that is
 * sure to have run, those after it, and the rest of any loop that it is in but that store is not.
 * That is a run of numbers, and runs that overlap make one variable. */
#include "refine/refiner.h"

/* The first stands for the function's start. */
typedef struct Store {
    uint32_t loop_depth;
    uint32_t last_seen; /* the end of the longest run that starts here */
    bool is_carried;    /* a loop that is still open reads it, and so adds its stores to the run */
    Variable *variable;
} Store;

typedef struct Mention {
    Expr *expr;
    uint32_t store;
} Mention;

typedef struct Web {
    Program *program;
    Variable *local;
    ARRAY(Store) stores;
    ARRAY(Mention) mentions;
    uint32_t sure; /* the last store that is sure to have run */
    uint32_t loop_depth;
} Web;

static void note_reads(Web *web, Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++)
        note_reads(web, expr->args[i]);
    if (!is_variable(expr, web->local))
        return;
    Store *sure = &web->stores.items[web->sure];
    sure->last_seen = web->stores.count - 1;
    sure->is_carried |= sure->loop_depth < web->loop_depth;
    PUSH(web->program->context, web->mentions, ((Mention){expr, web->sure}));
}

static void note_store(Web *web, const Stmt *stmt)
{
    uint32_t number = web->stores.count;
    PUSH(web->program->context, web->stores,
         ((Store){.loop_depth = web->loop_depth, .last_seen = number}));
    PUSH(web->program->context, web->mentions, ((Mention){stmt->target, number}));
    web->sure = number;
}

static void note_block(Web *web, const Block *block)
{
    uint32_t outer = web->sure;
    FOR_EACH_STMT (stmt, block) {
        if (stmt->value)
            note_reads(web, stmt->value);
        if (assigned_variable(stmt) == web->local)
            note_store(web, stmt);
        else if (stmt->target)
            note_reads(web, stmt->target);
        web->loop_depth += stmt->kind == STMT_LOOP;
        if (stmt->body)
            note_block(web, stmt->body);
        if (stmt->other)
            note_block(web, stmt->other);
        if (stmt->kind != STMT_LOOP)
            continue;
        web->loop_depth--;
        Store *sure = &web->stores.items[web->sure];
        if (sure->is_carried)
            sure->last_seen = web->stores.count - 1;
        sure->is_carried &= sure->loop_depth < web->loop_depth;
    }
    web->sure = outer;
}

static void split_local(Refiner *refiner, Variable *local)
{
    Program *program = refiner->program;
    Web web = {.program = program, .local = local};
    PUSH(program->context, web.stores, (Store){.variable = local});
    note_block(&web, refiner->function->body);

    Store *stores = web.stores.items;
    Variable *current = local;
    for (uint32_t i = 1, end = stores[0].last_seen; i < web.stores.count; i++) {
        if (i > end && i > 1) {
            current = new_local(program, refiner->function, local->type, local->name);
            current->is_temporary = local->is_temporary;
            current->is_relaxed = local->is_relaxed;
            refiner->changed = true;
        }
        stores[i].variable = current;
        end = stores[i].last_seen > end ? stores[i].last_seen : end;
    }
    for (uint32_t i = 0; i < web.mentions.count; i++)
        web.mentions.items[i].expr->variable = stores[web.mentions.items[i].store].variable;
}

void note_reuse(Refiner *refiner, Variable *local)
{
    enum { MOST_REUSED = 16 }; /* each costs a walk */
    if (refiner->is_split || refiner->is_coalesced || local->storage != STORAGE_LOCAL ||
        local->is_precise || refiner->reused.count == MOST_REUSED)
        return;
    FOR_EACH (const Variable, known, refiner->reused)
        if (known == local)
            return;
    PUSH(refiner->program->context, refiner->reused, local);
}

void split_reused(Refiner *refiner)
{
    FOR_EACH (Variable, local, refiner->reused)
        split_local(refiner, local);
    refiner->reused.count = 0;
    refiner->is_split = true;
}

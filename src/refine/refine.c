/* A function is refined in rounds: values are inlined, then statements tidied, until neither finds
 * more to do. Only then are copies coalesced, which would otherwise stand in the inliner's way. */
#include "refine/refine.h"

#include "refine/refiner.h"
#include "refine/roles.h"
#include "tree/pass.h"

/* Most functions need one or two. */
enum { MOST_ROUNDS = 10 };
/* Tidying a loop, switch or scope walks all that it holds, so the outer ones of a nest deeper than
 * this are left as they are. */
enum { TALLEST_NEST = 16 };
/* Liveness goes round a loop again for each loop that holds it. */
enum { TALLEST_COALESCED = 64 };

/* Looks out for the locals that the steps after a round work on. */
static void note_local(Refiner *refiner, const Stmt *store, Variable *local)
{
    const Usage *usage = usage_of(refiner, local);
    const Expr *value = store->value;
    const Stmt *next = store->next;
    if (!local->is_temporary)
        refiner->has_named_values |= is_value(store);
    else if (usage->writes == 1 && (is_image_op(value->op) || value->op == OP_MATRIX_PRODUCT) &&
             local->type->kind == TYPE_VECTOR && local->type->count > 2)
        PUSH(refiner->program->context, refiner->wide, local);
    else if (usage->is_rewritten && next && next->value && mentions(next->value, local) &&
             !mentions(value, local))
        note_reuse(refiner, local);
}

static void tidy_assignment(Refiner *refiner, Stmt *stmt)
{
    Variable *root = root_variable(stmt->target);
    if (!stmt->target->count && root->storage == STORAGE_LOCAL)
        note_local(refiner, stmt, root);
    bool is_insert = stmt->target->count && is_temporary(root);
    refiner->has_records |= is_temporary(root) && root->type->kind == TYPE_STRUCT;
    delay_step(refiner, stmt);
    refiner->has_inserts |= is_insert;
    if (!is_insert || !gather_insert(refiner, stmt))
        tidy_store(refiner, stmt);
    if (stmt->value->op == OP_VARIABLE && !is_global(stmt->value->variable))
        refiner->has_copies = true;
}

/* A call, or the like of `modf`; not an atomic, which needs its own place. */
static bool writes_operands(const Expr *value)
{
    return value->op == OP_CALL || (value->written && !value->effects);
}

static void tidy_stmt(Refiner *refiner, Stmt *stmt)
{
    refiner->program->place = stmt->place;
    if (stmt->kind <= STMT_EVALUATE && writes_operands(stmt->value))
        tidy_call(refiner, stmt);
    else if (stmt->kind == STMT_ASSIGN)
        tidy_assignment(refiner, stmt);
    else if (stmt->kind == STMT_IF)
        tidy_if(refiner, stmt);
    else if (stmt->kind == STMT_LOOP)
        tidy_loop(refiner, stmt);
    else if (stmt->kind == STMT_SWITCH)
        tidy_switch(refiner, stmt);
    else if (stmt->kind == STMT_SCOPE)
        tidy_scope(refiner, stmt);
    else if (is_jump(stmt))
        tidy_jump(refiner, stmt);
}

/* Returns how deep the loops, switches and scopes within it nest. */
static uint32_t tidy_block(Refiner *refiner, Block *block)
{
    uint32_t tallest = 0;
    FOR_EACH_STMT (stmt, block) {
        if (stmt->kind == STMT_LOOP)
            drop_final_jumps(stmt->body, STMT_CONTINUE, stmt);
        uint32_t in_body = stmt->body ? tidy_block(refiner, stmt->body) : 0;
        uint32_t in_other = stmt->other ? tidy_block(refiner, stmt->other) : 0;
        uint32_t height = (in_body > in_other ? in_body : in_other) + is_breakable(stmt);
        if (height > tallest)
            tallest = height;
        if (height <= TALLEST_NEST || !is_breakable(stmt))
            tidy_stmt(refiner, stmt);
    }
    return tallest;
}

static void run_round(Refiner *refiner)
{
    refiner->changed = refiner->has_copies = refiner->has_inserts = refiner->has_records = false;
    refiner->wide.count = 0;
    inline_values(refiner);
    drop_final_jumps(refiner->function->body, STMT_RETURN, NULL);
    uint32_t height = tidy_block(refiner, refiner->function->body);
    if (refiner->changed && refiner->round < MOST_ROUNDS / 2)
        return;
    if (refiner->reused.count) {
        split_reused(refiner);
        if (refiner->changed)
            return;
    }
    if (refiner->wide.count && !refiner->is_coalesced)
        refiner->has_copies |= narrow_temporaries(refiner);
    if ((refiner->has_copies || refiner->has_named_values) && !refiner->is_too_large &&
        height <= TALLEST_COALESCED)
        coalesce_copies(refiner);
    if (refiner->has_records)
        split_records(refiner);
    refiner->changed |= refiner->has_inserts && !refiner->is_coalesced;
    refiner->is_coalesced = true;
}

/* A matrix that is written out in full reads better under a name than inside a product. */
static void name_factors(Site *site, Expr *product)
{
    for (uint32_t i = 0; product->op == OP_MATRIX_PRODUCT && i < product->count; i++) {
        Expr *factor = product->args[i];
        if (!is_spelt_out_matrix(factor) || !is_literal(factor)) {
            name_factors(site, factor);
            continue;
        }
        Variable *matrix = hoist(site, factor);
        matrix->name = "transform";
        matrix->is_temporary = true;
    }
}

/* What is left until last because it would hide a pattern from the rounds. */
static void polish_stmt(Refiner *refiner, Stmt *stmt)
{
    refiner->program->place = stmt->place;
    const Variable *root = stmt->target ? root_variable(stmt->target) : NULL;
    refiner->has_unnamed |= is_temporary(root) && !root->name;
    if (stmt->value && stmt->value->op == OP_MATRIX_PRODUCT)
        name_factors(&(Site){refiner->program, refiner->function, stmt, NULL}, stmt->value);
    if (stmt->kind == STMT_LOOP)
        shape_loop(stmt);
    else if (stmt->kind == STMT_ASSIGN && stmt->value->op == OP_UNDEFINED &&
             is_temporary(assigned_variable(stmt)))
        remove_stmt(stmt);
    else if (stmt->kind == STMT_ASSIGN && stmt->value->op == OP_SELECT)
        split_selection(refiner, stmt);
    else if (stmt->kind == STMT_ASSIGN)
        split_accumulation(refiner, stmt);
    else if (stmt->kind == STMT_IF && is_empty(stmt->body))
        tidy_if(refiner, stmt);
    else if (stmt->kind == STMT_IF && !is_empty(stmt->other))
        preset_default(refiner, stmt);
}

/* Like tidy_block. */
static uint32_t polish_block(Refiner *refiner, Block *block)
{
    uint32_t tallest = 0;
    for (Stmt *stmt = block->first, *next = NULL; stmt; stmt = next) {
        next = stmt->next;
        uint32_t in_body = stmt->body ? polish_block(refiner, stmt->body) : 0;
        uint32_t in_other = stmt->other ? polish_block(refiner, stmt->other) : 0;
        uint32_t height = (in_body > in_other ? in_body : in_other) + is_breakable(stmt);
        if (height > tallest)
            tallest = height;
        if (height <= TALLEST_NEST || !is_breakable(stmt))
            polish_stmt(refiner, stmt);
    }
    return tallest;
}

/* No author writes so much without naming a variable. */
static bool looks_optimized(const Function *function)
{
    FOR_EACH (Variable, local, function->locals)
        if (!local->is_temporary)
            return false;
    return function->locals.count > LARGEST_EXPRESSION / 2;
}

bool refine_function(Program *program, Function *function)
{
    Refiner refiner = {.program = program, .function = function, .changed = true};
    refiner.pinned = new_mark(program);
    refiner.is_optimized = looks_optimized(function);
    for (; refiner.changed && refiner.round < MOST_ROUNDS; refiner.round++)
        run_round(&refiner);
    refiner.changed = false;
    polish_block(&refiner, function->body);
    refiner.is_final = true;
    if (refiner.changed)
        inline_values(&refiner);
    return refiner.has_unnamed;
}

static void refine_functions(Program *program)
{
    bool *has_unnamed = NEW_ARRAY(program->context, bool, program->functions.count);
    FOR_EACH (Function, function, program->functions)
        has_unnamed[function_at] = refine_function(program, function);
    if (unwrap_storage(program))
        FOR_EACH (Function, function, program->functions)
            has_unnamed[function_at] = refine_function(program, function);
    flatten_blocks(program);
    /* Roles are plainest before a target respells the operations. */
    FOR_EACH (Function, function, program->functions)
        if (has_unnamed[function_at])
            suggest_local_names(program, function, false);
}

void refine(Program *program)
{
    RUN(trim_names, program);
    RUN(infer_directions, program);
    RUN(drop_local_initializers, program);
    RUN(merge_twin_structs, program);
    RUN(unwrap_entry, program);
    RUN(refine_functions, program);
    RUN(inline_derived_constants, program);
    RUN(drop_global_initializers, program);
    RUN(restore_initializers, program);
    program->can_inline_more = false;
}

void inline_temporaries(Program *program)
{
    FOR_EACH (Function, function, program->functions)
        inline_values(&(Refiner){.program = program,
                                 .function = function,
                                 .round = 1,
                                 .pinned = new_mark(program),
                                 .is_final = true});
    program->can_inline_more = false;
}

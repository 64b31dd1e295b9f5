/* Puts the value of each temporary where it is used, in one walk in the order of the text.
 *
 * A clock ticks at each statement, and each local and class of memory remembers when it was last
 * written; a loop counts as writing on entry all that it ever writes. A value may then move from
 * its definition to a use that the definition dominates if all that it reads is older than it. */
#include "refine/refiner.h"

enum {
    TRAIT_ANCHORED = 1,
    TRAIT_IMPURE = 2,
    TRAIT_VARYING = 4, /* no compiler will fold it to a constant */
    TRAIT_SHARED = 8,  /* reads memory that other invocations may write */
    TRAIT_MUTABLE = 16,
    TRAIT_LOCAL = 32,
    TRAIT_CHEAP = 64, /* better repeated than named; not inherited by what it becomes part of */
};

/* Where in its statement an expression stands. */
enum { UNDER_LAZY_OPERAND = 1, IN_INDEX = 2 };

/* A block's note is the time before which a definition in it dominates the current statement. */
static const uint32_t BLOCK_CLOSED = 0, BLOCK_OPEN = UINT32_MAX;

enum { MEMORY_CLASSES = 64, SMALL_EXPRESSION = 10 };

typedef struct Inliner {
    Refiner *refiner;
    Program *program;
    Usage *usage;
    uint32_t largest; /* statement to make */
    uint32_t clock;
    uint32_t last_write;
    uint32_t last_anchor; /* the latest time that an anchored operation may not cross */
    uint32_t loop_start;
    Stmts dead;

    Stmt *stmt;
    uint32_t size; /* of what has been walked of `stmt`, as are the traits */
    uint8_t traits;
    bool may_gain;  /* from another walk: a fold has left a temporary with fewer uses */
    bool is_update; /* in the target of what will be printed as `+=` or the like */

    uint32_t memory_written_at[MEMORY_CLASSES];
} Inliner;

/* ---- Writes ---- */

static void stamp_memory(Inliner *inliner, Memory memory)
{
    if (memory)
        inliner->last_write = inliner->clock;
    for (uint32_t i = 0; memory; i++, memory >>= 1)
        if (memory & 1)
            inliner->memory_written_at[i] = inliner->clock;
}

static void stamp_local(Inliner *inliner, const Variable *local)
{
    Usage *usage = &inliner->usage[local->index];
    if (usage->is_rewritten)
        usage->written_at = inliner->last_write = inliner->clock;
}

static void stamp_place(Inliner *inliner, const Expr *place)
{
    const Variable *root = root_variable(place);
    if (root && !is_global(root))
        stamp_local(inliner, root);
    else
        stamp_memory(inliner, written_memory(place));
}

static void stamp_effects(Inliner *inliner, const Expr *expr)
{
    Effects effects = {0};
    add_own_effects(&effects, expr);
    stamp_memory(inliner, effects.writes);
    if (effects.is_impure && effects.is_anchored)
        inliner->last_anchor = inliner->clock;
    for (uint32_t i = 0; i < expr->count; i++) {
        if (is_written_operand(expr, i))
            stamp_place(inliner, expr->args[i]);
        stamp_effects(inliner, expr->args[i]);
    }
}

static bool is_unchanged(const Inliner *inliner, const Expr *expr, uint32_t since)
{
    if (expr->op == OP_VARIABLE && !is_global(expr->variable))
        return inliner->usage[expr->variable->index].written_at <= since;
    Effects effects = {0};
    if (expr->op == OP_VARIABLE || expr->op == OP_CALL || expr->effects)
        add_own_effects(&effects, expr);
    for (uint32_t i = 0; effects.reads; i++, effects.reads >>= 1)
        if (effects.reads & 1 && inliner->memory_written_at[i] > since)
            return false;
    for (uint32_t i = 0; i < expr->count; i++)
        if (!is_unchanged(inliner, expr->args[i], since))
            return false;
    return true;
}

/* ---- Dead values ---- */

static void forget_reads(Inliner *inliner, const Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++)
        forget_reads(inliner, expr->args[i]);
    if (expr->op != OP_VARIABLE || is_global(expr->variable))
        return;
    Usage *usage = &inliner->usage[expr->variable->index];
    inliner->may_gain |= usage->definition != NULL;
    if (--usage->reads || !is_temporary(expr->variable))
        return;
    if (usage->definition)
        PUSH(inliner->program->context, inliner->dead, usage->definition);
    else
        inliner->refiner->changed = true;
    usage->definition = NULL;
}

static void drop_dead_stores(Inliner *inliner)
{
    while (inliner->dead.count) {
        Stmt *store = inliner->dead.items[--inliner->dead.count];
        if (is_impure(store->value)) {
            store->kind = STMT_EVALUATE;
            store->target = NULL;
        } else {
            forget_reads(inliner, remove_stmt(store)->value);
        }
        inliner->refiner->changed = true;
    }
}

/* ---- Pure values ---- */

static uint8_t memory_traits(Memory read)
{
    return (read ? TRAIT_MUTABLE : 0) |
           (read & (MEMORY_DEVICE | MEMORY_WORKGROUP) ? TRAIT_SHARED : 0);
}

static uint8_t global_traits(const Variable *global)
{
    bool is_table = global->storage == STORAGE_CONSTANT && global->type->kind == TYPE_ARRAY;
    return is_table ? 0 : TRAIT_VARYING | memory_traits(global->memory);
}

static uint8_t effect_traits(const Expr *expr)
{
    Effects effects = {0};
    add_own_effects(&effects, expr);
    return TRAIT_VARYING | (effects.is_anchored ? TRAIT_ANCHORED : 0) |
           (effects.is_impure ? TRAIT_IMPURE : 0) | memory_traits(effects.reads);
}

/* About how many tokens a place or a literal is; a large number for anything else. */
static uint32_t place_cost(const Expr *expr)
{
    switch (expr->op) {
    case OP_VARIABLE:
    case OP_CONSTANT:
    case OP_UNDEFINED:
    case OP_ZERO:
        return 1;
    case OP_MEMBER:
    case OP_SWIZZLE:
        return place_cost(expr->args[0]) + 2;
    case OP_INDEX:
        return place_cost(expr->args[0]) + place_cost(expr->args[1]) + 2;
    case OP_CONSTRUCT:
        /* A splat mostly becomes its scalar again. */
        if (uniform_constant(expr))
            return 2;
        return is_literal(expr) ? 2 * expr_size(expr) : LARGEST_EXPRESSION;
    default:
        return LARGEST_EXPRESSION;
    }
}

static bool is_cheap(const Expr *value, uint32_t reads)
{
    enum { ALWAYS_CHEAP = 3, DECLARATION_COST = 8 };
    /* A row's lanes become the matrix's own. */
    if (is_row(value))
        return place_cost(value->args[0]->args[0]) < LARGEST_EXPRESSION;
    uint32_t cost = place_cost(value);
    return cost < LARGEST_EXPRESSION && (cost <= ALWAYS_CHEAP || is_aggregate(value->type) ||
                                         (uint64_t)(cost - 1) * (reads - 1) <= DECLARATION_COST);
}

/* Whether a statement gives a loop's counter its next value, which the body also uses. */
static bool is_step(const Stmt *stmt, const Expr *use, const Expr *value)
{
    const Variable *counter = stmt->value == use ? assigned_variable(stmt) : NULL;
    const Stmt *loop = parent_stmt(stmt);
    if (!counter || !loop || loop->kind != STMT_LOOP || !is_scalar(value->type) ||
        (value->op != OP_ADD && value->op != OP_SUBTRACT) || value->args[1]->op != OP_CONSTANT ||
        !is_variable(value->args[0], counter))
        return false;
    const Stmt *test = loop->body->first;
    return test && test->kind == STMT_IF && mentions(test->value, counter);
}

/* Shared memory is read again only within a run of simple statements. */
static bool is_stale(const Inliner *inliner, const Usage *usage)
{
    return usage->traits & TRAIT_SHARED && usage->defined_at <= inliner->last_anchor;
}

/* The first round leaves alone what may change, so that it finds whole the patterns in which a
 * place is loaded once and stored to piece by piece. */
static bool should_repeat(const Inliner *inliner, const Usage *usage, const Expr *use)
{
    const Stmt *stmt = inliner->stmt;
    const Expr *value = usage->definition->value;
    if (is_step(stmt, use, value) || (inliner->is_update && usage->reads == 2))
        return true;
    if (usage->traits & TRAIT_MUTABLE && inliner->refiner->round == 0)
        return false;
    if (stmt->target && same_expr(stmt->target, value))
        return true;
    return usage->traits & TRAIT_CHEAP &&
           (use->variable->mark != inliner->refiner->pinned || !(usage->traits & TRAIT_MUTABLE)) &&
           !is_stale(inliner, usage);
}

/* A compiler folds a chain of these in double precision, unless a variable rounds each one. */
static bool is_float_arithmetic(const Expr *value)
{
    return value->type->scalar == TYPE_FLOAT && value->count && !is_access(value) &&
           value->op != OP_CONSTRUCT && value->op != OP_NEGATE;
}

static bool should_move(const Inliner *inliner, const Usage *usage, const Expr *use)
{
    if (!(usage->traits & TRAIT_VARYING) && is_float_arithmetic(usage->definition->value) &&
        use != inliner->stmt->value)
        return false;
    if (usage->defined_at < inliner->loop_start &&
        (usage->traits & (TRAIT_CHEAP | TRAIT_SHARED)) != TRAIT_CHEAP)
        return false;
    return usage->size <= SMALL_EXPRESSION || use == inliner->stmt->value ||
           inliner->size + usage->size <= inliner->largest;
}

static bool is_dominated(const Usage *usage)
{
    return usage->defined_at < usage->definition->block->note;
}

static bool can_reach(const Inliner *inliner, const Usage *usage, unsigned position)
{
    /* What never changes is right wherever the temporary has a value at all. */
    if (usage->traits & TRAIT_IMPURE ||
        (!is_dominated(usage) &&
         (usage->traits & (TRAIT_CHEAP | TRAIT_LOCAL | TRAIT_MUTABLE)) != TRAIT_CHEAP))
        return false;
    if (usage->traits & TRAIT_ANCHORED &&
        (position & UNDER_LAZY_OPERAND || usage->defined_at <= inliner->last_anchor))
        return false;
    /* An index out of range is an error where the compiler can see it. */
    if (position & IN_INDEX && !(usage->traits & TRAIT_VARYING))
        return false;
    return inliner->last_write <= usage->defined_at || !(usage->traits & TRAIT_MUTABLE) ||
           is_unchanged(inliner, usage->definition->value, usage->defined_at);
}

static void take_definition(Inliner *inliner, Usage *usage, Expr *use)
{
    Stmt *definition = usage->definition;
    if (--usage->reads) {
        *use = *clone_expr(inliner->program, definition->value);
        count_reads(inliner->refiner, use);
    } else {
        *use = *remove_stmt(definition)->value;
        usage->definition = NULL;
    }
    inliner->size += usage->size;
    inliner->traits |= usage->traits & ~TRAIT_CHEAP;
}

static bool substitute_local(Inliner *inliner, Usage *usage, Expr *use, unsigned position)
{
    bool is_reached = can_reach(inliner, usage, position);
    /* A copy that one use needs is better used by all. */
    if ((!is_reached && is_dominated(usage)) || is_stale(inliner, usage))
        use->variable->mark = inliner->refiner->pinned;
    if (!is_reached || !(usage->reads == 1 ? should_move(inliner, usage, use)
                                           : should_repeat(inliner, usage, use)))
        return false;
    take_definition(inliner, usage, use);
    return true;
}

static bool is_constant_in_range(const Inliner *inliner, const Expr *access)
{
    const Expr *index = access->args[1];
    const Stmt *definition =
        as_temporary(index) ? inliner->usage[index->variable->index].definition : NULL;
    return definition && definition->value->op == OP_CONSTANT &&
           (uint64_t)constant_integer(definition->value) < access->args[0]->type->count;
}

static Expr *find_fold(Program *program, Expr *expr)
{
    program->place = expr->place;
    if (is_access(expr))
        return fold_access(program, expr);
    return expr->op == OP_CONSTRUCT ? fold_construct(program, expr) : fold_operation(program, expr);
}

static void fold(Inliner *inliner, Expr *expr)
{
    for (Expr *folded;
         expr->count && !expr->effects && (folded = find_fold(inliner->program, expr));
         *expr = *folded) {
        inliner->size += expr_size(folded) - expr_size(expr);
        count_reads(inliner->refiner, folded);
        forget_reads(inliner, expr);
    }
}

static void substitute_operands(Inliner *inliner, Expr *expr, unsigned position);

static inline void substitute(Inliner *inliner, Expr *expr, unsigned position)
{
    if (expr->op == OP_VARIABLE && !is_global(expr->variable)) {
        Usage *usage = &inliner->usage[expr->variable->index];
        if (usage->definition && substitute_local(inliner, usage, expr, position))
            return;
        inliner->traits |= TRAIT_VARYING | TRAIT_LOCAL | (usage->is_rewritten ? TRAIT_MUTABLE : 0);
    } else if (expr->op == OP_VARIABLE) {
        inliner->traits |= global_traits(expr->variable);
    }
    inliner->size++;
    if (expr->count || expr->effects || expr->op == OP_CALL)
        substitute_operands(inliner, expr, position);
}

static void substitute_operands(Inliner *inliner, Expr *expr, unsigned position)
{
    unsigned later = position;
    if (is_lazy_operand(expr, 1))
        later |= UNDER_LAZY_OPERAND;
    else if (expr->op == OP_INDEX && !is_constant_in_range(inliner, expr))
        later |= IN_INDEX;
    for (uint32_t i = 0; i < expr->count; i++)
        substitute(inliner, expr->args[i], i ? later : position);
    if (expr->op == OP_CALL || expr->effects || expr->written)
        inliner->traits |= effect_traits(expr);
    else if (!inliner->refiner->is_lowered)
        fold(inliner, expr);
}

static void substitute_all(Inliner *inliner, Expr *expr)
{
    do {
        inliner->size = inliner->traits = 0;
        inliner->may_gain = false;
        substitute(inliner, expr, 0);
    } while (inliner->may_gain);
}

/* ---- Impure values ---- */

/* The use of a temporary in `expr`, if its value may as well be computed there as just before. */
static Expr *find_ordered_use(Expr *expr, const Variable *temporary, const Expr *value)
{
    if (is_variable(expr, temporary))
        return expr;
    for (uint32_t i = 0; i < expr->count && !is_lazy_operand(expr, i); i++) {
        Expr *use = find_ordered_use(expr->args[i], temporary, value);
        if (!use)
            continue;
        for (uint32_t j = 0; j < expr->count && !is_lazy_operand(expr, j); j++)
            if (j != i && !are_independent(expr->args[j], value))
                return NULL;
        return use;
    }
    return NULL;
}

static bool take_impure_neighbour(Inliner *inliner, Stmt *stmt)
{
    const Variable *temporary = stmt->previous ? assigned_variable(stmt->previous) : NULL;
    if (!temporary || is_global(temporary))
        return false;
    Usage *usage = &inliner->usage[temporary->index];
    if (!(usage->traits & TRAIT_IMPURE) || usage->definition != stmt->previous || usage->reads != 1)
        return false;
    const Expr *value = stmt->previous->value;
    Expr *use = find_ordered_use(stmt->value, temporary, value);
    if (!use || !should_move(inliner, usage, use) ||
        (stmt->target && !keeps_address(value, stmt->target)))
        return false;
    take_definition(inliner, usage, use);
    return true;
}

/* ---- Statements ---- */

/* An index that both sides of `a[t] = a[t] + x` have will be printed once. */
static void inline_target(Inliner *inliner, Stmt *stmt)
{
    const Expr *value = stmt->value;
    bool is_update = value->op >= OP_ADD && value->op <= OP_SHIFT_RIGHT && value->count == 2 &&
                     !(inliner->traits & TRAIT_IMPURE) && same_expr(stmt->target, value->args[0]);
    uint32_t size = inliner->size;
    uint8_t traits = inliner->traits;
    inliner->is_update = is_update;
    substitute_all(inliner, stmt->target);
    inliner->is_update = false;
    if (is_update && !same_expr(stmt->target, value->args[0]))
        substitute_all(inliner, value->args[0]);
    inliner->size = size;
    inliner->traits = traits;
}

static void inline_value(Inliner *inliner, Stmt *stmt)
{
    inliner->stmt = stmt;
    inliner->clock++;
    if (stmt->note) {
        /* An operand could be evaluated before any other that we add. */
        for (uint32_t i = 0; i < stmt->value->count; i++)
            stamp_effects(inliner, stmt->value->args[i]);
        if (stmt->target)
            stamp_effects(inliner, stmt->target);
    }
    substitute_all(inliner, stmt->value);
    if (inliner->traits & TRAIT_IMPURE)
        stamp_effects(inliner, stmt->value);
    if (stmt->target && stmt->target->count)
        inline_target(inliner, stmt);
    drop_dead_stores(inliner);
    while (take_impure_neighbour(inliner, stmt))
        stamp_effects(inliner, stmt->value);
}

static void define(Inliner *inliner, Stmt *stmt, Usage *usage)
{
    usage->definition = stmt;
    usage->defined_at = inliner->clock;
    usage->size = inliner->size < UINT16_MAX ? (uint16_t)inliner->size : UINT16_MAX;
    usage->traits = inliner->traits;
    if (usage->size <= SMALL_EXPRESSION && !(usage->traits & TRAIT_IMPURE) &&
        is_cheap(stmt->value, usage->reads))
        usage->traits |= TRAIT_CHEAP;
}

static void inline_assignment(Inliner *inliner, Stmt *stmt)
{
    inline_value(inliner, stmt);
    const Variable *root = root_variable(stmt->target);
    Usage *usage = is_temporary(root) ? &inliner->usage[root->index] : NULL;
    bool is_whole = !stmt->target->count;
    if (usage && !usage->reads && (is_whole || !is_impure(stmt->target))) {
        PUSH(inliner->program->context, inliner->dead, stmt);
        drop_dead_stores(inliner);
    } else if (usage && is_whole && usage->writes == 1 && !usage->is_rewritten &&
               !root->is_precise) {
        define(inliner, stmt, usage);
    } else {
        inliner->clock++;
        stamp_place(inliner, stmt->target);
        if (stmt->target->effects)
            stamp_effects(inliner, stmt->target);
    }
}

static void inline_block(Inliner *inliner, Block *block);

static void inline_branch(Inliner *inliner, Block *block)
{
    inliner->last_anchor = ++inliner->clock;
    inline_block(inliner, block);
    block->note = BLOCK_CLOSED;
    inliner->last_anchor = ++inliner->clock;
}

static void inline_if(Inliner *inliner, Stmt *stmt)
{
    inline_value(inliner, stmt);
    uint32_t last_anchor = inliner->last_anchor;
    inline_branch(inliner, stmt->body);
    inline_branch(inliner, stmt->other);
    if (inliner->refiner->is_lowered || !merge_selection(inliner->refiner, stmt))
        return;
    inliner->last_anchor = last_anchor;
    inline_assignment(inliner, stmt);
}

static void inline_loop(Inliner *inliner, Stmt *loop)
{
    const LoopWrites *writes = loop->note;
    uint32_t outer_start = inliner->loop_start;
    inliner->loop_start = ++inliner->clock;
    stamp_memory(inliner, writes->memory);
    for (uint32_t i = writes->first; i < writes->end; i++)
        stamp_local(inliner, inliner->refiner->rewrites.items[i]);
    inline_branch(inliner, loop->body);
    loop->body->note = writes->first_continue ? writes->first_continue : BLOCK_OPEN;
    inline_branch(inliner, loop->other);
    loop->body->note = BLOCK_CLOSED;
    inliner->loop_start = outer_start;
}

static void note_continue(Inliner *inliner, LoopWrites *loop)
{
    if (!loop->first_continue)
        loop->first_continue = ++inliner->clock;
}

static void inline_block(Inliner *inliner, Block *block)
{
    block->note = BLOCK_OPEN;
    FOR_EACH_STMT (stmt, block) {
        if (stmt->kind == STMT_ASSIGN) {
            inline_assignment(inliner, stmt);
        } else if (stmt->kind == STMT_IF) {
            inline_if(inliner, stmt);
        } else if (stmt->kind == STMT_LOOP) {
            inline_loop(inliner, stmt);
        } else if (stmt->kind == STMT_CONTINUE) {
            note_continue(inliner, stmt->jump->note);
        } else {
            if (stmt->value)
                inline_value(inliner, stmt);
            if (stmt->body)
                inline_branch(inliner, stmt->body);
        }
    }
}

/* Whether a cheap value was held back only because this was the first round. */
static bool has_values_to_repeat(const Refiner *refiner)
{
    for (uint32_t i = 0; i < refiner->function->locals.count; i++) {
        const Usage *usage = &refiner->usage[i];
        if (usage->definition && usage->traits & TRAIT_MUTABLE &&
            (usage->traits & TRAIT_CHEAP || is_access(usage->definition->value)))
            return true;
    }
    return false;
}

void inline_values(Refiner *refiner)
{
    count_usage(refiner);
    Inliner inliner = {.refiner = refiner, .program = refiner->program, .usage = refiner->usage};
    inliner.largest = refiner->is_optimized ? LARGEST_EXPRESSION / 2 : LARGEST_EXPRESSION;
    inline_block(&inliner, refiner->function->body);
    if (refiner->round == 0 && !refiner->changed)
        refiner->changed = has_values_to_repeat(refiner);
}

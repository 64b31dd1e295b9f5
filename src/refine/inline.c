/* The inliner's walk; see inliner.h. */
#include "refine/inliner.h"

/* Where in its statement an expression stands. */
enum { UNDER_LAZY_OPERAND = 1, IN_INDEX = 2 };

/* A block's note is the time before which a definition in it dominates the current statement. */
static const uint32_t BLOCK_CLOSED = 0, BLOCK_OPEN = UINT32_MAX;

/* ---- Dead values ---- */

static void forget_read(Inliner *inliner, const Variable *local)
{
    Usage *usage = &inliner->usage[local->index];
    inliner->may_gain |= usage->definition != NULL;
    if (--usage->reads || !is_temporary(local))
        return;
    if (usage->definition)
        PUSH(inliner->program->context, inliner->dead, usage->definition);
    else
        inliner->refiner->changed = true;
    usage->definition = NULL;
}

/* Returns the expression's width. */
static uint32_t forget_reads(Inliner *inliner, const Expr *expr)
{
    uint32_t width = own_width(expr);
    for (uint32_t i = 0; i < expr->count; i++)
        width += forget_reads(inliner, expr->args[i]);
    if (expr->op == OP_VARIABLE && !is_global(expr->variable))
        forget_read(inliner, expr->variable);
    return width;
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

static inline uint8_t variable_traits(const Inliner *inliner, const Variable *variable)
{
    if (!is_global(variable))
        return TRAIT_VARYING | TRAIT_LOCAL |
               (inliner->usage[variable->index].is_rewritten ? TRAIT_MUTABLE : 0);
    bool is_table = variable->storage == STORAGE_CONSTANT && variable->type->kind == TYPE_ARRAY;
    return is_table ? 0 : TRAIT_VARYING | memory_traits(variable->memory);
}

static uint8_t effect_traits(const Expr *expr)
{
    Effects effects = {0};
    add_own_effects(&effects, expr);
    return TRAIT_VARYING | (effects.is_anchored ? TRAIT_ANCHORED : 0) |
           (effects.is_impure ? TRAIT_IMPURE : 0) | memory_traits(effects.reads);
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
    inliner->width += usage->width;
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

/* Rules out the commonest operations without a call. */
static inline bool may_fold(const Expr *expr)
{
    if (is_access(expr))
        return (expr->args[0]->op != OP_VARIABLE && expr->args[0]->op != OP_MEMBER) ||
               (expr->op == OP_INDEX && expr->args[0]->type->kind == TYPE_VECTOR);
    if (expr->op >= OP_SUBTRACT && expr->op <= OP_SHIFT_RIGHT)
        return expr->type->kind == TYPE_VECTOR;
    return true;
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
        inliner->width += count_reads(inliner->refiner, folded);
        inliner->width -= forget_reads(inliner, expr);
    }
}

static void substitute_operands(Inliner *inliner, Expr *expr, unsigned position);

static inline void substitute(Inliner *inliner, Expr *expr, unsigned position)
{
    if (expr->op == OP_VARIABLE) {
        const Variable *variable = expr->variable;
        if (!is_global(variable) && inliner->usage[variable->index].definition &&
            substitute_local(inliner, &inliner->usage[variable->index], expr, position))
            return;
        inliner->traits |= variable_traits(inliner, variable);
    }
    inliner->width += own_width(expr);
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
    for (uint32_t i = 0; i < expr->count; i++) {
        inliner->parent = expr;
        substitute(inliner, expr->args[i], i ? later : position);
    }
    if (expr->op == OP_CALL || expr->effects || expr->written)
        inliner->traits |= effect_traits(expr);
    else if (may_fold(expr) && !inliner->refiner->is_final)
        fold(inliner, expr);
}

static inline void substitute_all(Inliner *inliner, Expr *expr)
{
    do {
        inliner->width = inliner->traits = 0;
        inliner->may_gain = false;
        inliner->parent = NULL;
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
    inliner->parent = NULL;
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
    uint32_t width = inliner->width;
    uint8_t traits = inliner->traits;
    inliner->is_update = is_update;
    substitute_all(inliner, stmt->target);
    inliner->is_update = false;
    if (is_update && !same_expr(stmt->target, value->args[0]))
        substitute_all(inliner, value->args[0]);
    inliner->width = width;
    inliner->traits = traits;
}

static inline void inline_value(Inliner *inliner, Stmt *stmt)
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
    if (inliner->dead.count)
        drop_dead_stores(inliner);
    while (inliner->has_impure && take_impure_neighbour(inliner, stmt))
        stamp_effects(inliner, stmt->value);
}

static void define(Inliner *inliner, Stmt *stmt, Usage *usage)
{
    usage->definition = stmt;
    usage->defined_at = inliner->clock;
    usage->width = inliner->width < UINT16_MAX ? (uint16_t)inliner->width : UINT16_MAX;
    usage->traits = inliner->traits;
    const Expr *value = stmt->value;
    if (usage->traits & TRAIT_IMPURE)
        inliner->has_impure = true;
    else if (value->op == OP_VARIABLE ||
             (value->op <= OP_CONSTRUCT && is_cheap(value, usage->reads)))
        usage->traits |= TRAIT_CHEAP;
}

/* `t = x`, where `x` is no value that could take its place. It is the commonest statement. */
static inline bool is_plain_load(const Inliner *inliner, const Stmt *stmt)
{
    const Expr *value = stmt->value;
    return value->op == OP_VARIABLE && !value->effects && stmt->target->op == OP_VARIABLE &&
           !stmt->note &&
           (is_global(value->variable) || !inliner->usage[value->variable->index].definition);
}

static void inline_assignment(Inliner *inliner, Stmt *stmt)
{
    if (is_plain_load(inliner, stmt)) {
        inliner->clock++;
        inliner->width = own_width(stmt->value);
        inliner->traits = variable_traits(inliner, stmt->value->variable);
    } else {
        inline_value(inliner, stmt);
    }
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
    if (inliner->refiner->is_final || !merge_selection(inliner->refiner, stmt))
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
    inline_block(&inliner, refiner->function->body);
    if (refiner->round == 0 && !refiner->changed)
        refiner->changed = has_values_to_repeat(refiner);
}

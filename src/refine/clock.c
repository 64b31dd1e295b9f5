/* When each local and each class of memory was last written, as the inliner walks. */
#include "refine/inliner.h"

void stamp_memory(Inliner *inliner, Memory memory)
{
    if (memory)
        inliner->last_write = inliner->clock;
    for (uint32_t i = 0; memory; i++, memory >>= 1)
        if (memory & 1)
            inliner->memory_written_at[i] = inliner->clock;
}

void stamp_local(Inliner *inliner, const Variable *local)
{
    Usage *usage = &inliner->usage[local->index];
    if (usage->is_rewritten)
        usage->written_at = inliner->last_write = inliner->clock;
}

void stamp_place(Inliner *inliner, const Expr *place)
{
    const Variable *root = root_variable(place);
    if (root && !is_global(root))
        stamp_local(inliner, root);
    else
        stamp_memory(inliner, written_memory(place));
}

void stamp_effects(Inliner *inliner, const Expr *expr)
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

bool is_unchanged(const Inliner *inliner, const Expr *expr, uint32_t since)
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

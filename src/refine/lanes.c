/* A sample or a transformed point of which only the first lanes are used is held as just those:
 * `vec3 albedo = texture(...).rgb`. */
#include "refine/refiner.h"

typedef struct LaneUse {
    int32_t whole_uses; /* the store among them */
    uint8_t needed;     /* lanes, from the first */
    uint8_t longest;    /* the most that one use takes in their order */
    bool is_narrowed;
} LaneUse;

static LaneUse *use_of(const Site *site, const Expr *expr)
{
    const Variable *temporary = as_temporary(expr);
    return temporary ? (LaneUse *)site->state + temporary->index : NULL;
}

static void count_lanes(Site *site, Expr *expr)
{
    LaneUse *use = use_of(site, expr->op == OP_SWIZZLE ? expr->args[0] : expr);
    if (!use)
        return;
    use->whole_uses += expr->op == OP_SWIZZLE ? -1 : 1;
    bool is_in_order = true;
    for (uint32_t i = 0; expr->op == OP_SWIZZLE && i < expr->type->count; i++) {
        is_in_order &= expr->lanes[i] == i;
        if (expr->lanes[i] >= use->needed)
            use->needed = expr->lanes[i] + 1;
        if (is_in_order && i + 1 == expr->type->count && i >= use->longest)
            use->longest = (uint8_t)(i + 1);
    }
}

static void narrow_use(Site *site, Expr *expr)
{
    const LaneUse *use = use_of(site, expr->op == OP_SWIZZLE ? expr->args[0] : expr);
    if (!use || !use->is_narrowed)
        return;
    if (expr->op == OP_VARIABLE)
        expr->type = expr->variable->type;
    else
        *expr = *expr_swizzle(site->program, expr->args[0], expr->lanes, expr->type->count);
}

static void narrow_stmt(Site *site, Stmt *stmt)
{
    visit_operands(site, stmt, narrow_use);
    const LaneUse *use = stmt->target ? use_of(site, stmt->target) : NULL;
    if (use && use->is_narrowed)
        stmt->value = expr_lanes(site->program, stmt->value, 0, use->needed);
}

bool narrow_temporaries(Refiner *refiner)
{
    Function *function = refiner->function;
    LaneUse *uses = NEW_ARRAY(refiner->program->context, LaneUse, function->locals.count);
    Site site = {.program = refiner->program, .state = uses};
    visit_block_exprs(&site, function->body, count_lanes);
    bool has_any = false;
    FOR_EACH (Variable, temporary, refiner->wide) {
        LaneUse *use = &uses[temporary->index];
        if (use->whole_uses != 1 || use->needed != use->longest || !use->needed ||
            use->needed >= temporary->type->count)
            continue;
        temporary->type = vector_type(temporary->type->element, use->needed);
        has_any = use->is_narrowed = true;
    }
    if (has_any)
        visit_block_stmts(&site, function->body, narrow_stmt);
    return has_any;
}

/* Skia folds constants as it parses, and rejects some of the results. */
#include <float.h>
#include <math.h>

#include "base/number.h"
#include "emit/sksl/writer.h"
#include "lower/interval.h"
#include "lower/retype.h"
#include "lower/statements.h"
#include "lower/unfold.h"
#include "tree/evaluate.h"

/* ---- Globals ---- */

bool has_literal_form(const Expr *constant)
{
    return constant->type->kind != TYPE_FLOAT ||
           fabs(float_from_bits(constant->bits, 32)) < FLT_MAX;
}

/* Those that no later pass rewrites as a call or as statements, and that cannot be rejected. */
static bool is_not_plain(const Expr *expr)
{
    switch (expr->op) {
    case OP_CONSTANT:
        return !has_literal_form(expr);
    case OP_VARIABLE:
        return holds_array(expr->type);
    case OP_CONSTRUCT:
    case OP_ZERO:
    case OP_UNDEFINED:
        return false;
    default:
        return true;
    }
}

static bool can_initialize(const Variable *global, void *state)
{
    (void)state;
    return !contains(global->initializer, is_not_plain);
}

static const Expr *known_constant(void *state, const Variable *variable)
{
    (void)state;
    bool is_known = variable->storage == STORAGE_CONSTANT && is_literal(variable->initializer);
    return is_known ? variable->initializer : NULL;
}

static const Type *without_length(Context *context, const Type *type)
{
    return type->kind == TYPE_ARRAY && type->length
               ? array_type(context, type->element, type->count)
               : type;
}

void fix_spec_constants(Program *program)
{
    bool has_any = false;
    FOR_EACH (Variable, global, program->globals) {
        has_any |= global->storage == STORAGE_SPEC_CONSTANT;
        if (global->storage == STORAGE_SPEC_CONSTANT)
            global->storage = STORAGE_CONSTANT;
        if (global->storage != STORAGE_CONSTANT || is_literal(global->initializer))
            continue;
        Expr *value = evaluate(program, global->initializer, known_constant, NULL);
        if (value)
            global->initializer = value;
    }
    if (has_any)
        retype_program(program, without_length);
}

void settle_initializers(Program *program)
{
    move_initializers(program, can_initialize, NULL);
}

/* ---- Operands ---- */

bool may_fold(const Expr *expr)
{
    Op op = expr->op;
    if (op == OP_VARIABLE)
        return expr->variable->storage == STORAGE_CONSTANT;
    if (op == OP_CALL || op == OP_INTRINSIC)
        return false;
    bool may_ignore_one = op == OP_SELECT || op == OP_AND || op == OP_OR || op == OP_SWIZZLE ||
                          (op == OP_CONSTRUCT && !is_aggregate(expr->type));
    uint32_t folding = 0;
    for (uint32_t i = 0; i < expr->count; i++) {
        const Expr *arg = expr->args[i];
        if (!may_fold(arg))
            continue;
        folding++;
        Interval values = interval_of(NULL, arg);
        bool is_absorbing = op == OP_MULTIPLY || op == OP_MATRIX_PRODUCT || (op == OP_DIVIDE && !i);
        if (may_ignore_one || (is_absorbing && values.least <= 0 && values.most >= 0))
            return true;
    }
    /* It also takes `x == x` for true. */
    return folding == expr->count || (is_comparison(op) && same_expr(expr->args[0], expr->args[1]));
}

static bool may_fold_to_zero(const Expr *expr)
{
    if (expr->op == OP_CONSTRUCT) {
        for (uint32_t i = 0; i < expr->count; i++)
            if (may_fold_to_zero(expr->args[i]))
                return true;
        return false;
    }
    Interval values = interval_of(NULL, expr);
    return values.least <= 0 && values.most >= 0 && may_fold(expr);
}

static bool may_fold_outside(const Expr *expr, Interval allowed)
{
    if (expr->op == OP_CONSTRUCT) {
        for (uint32_t i = 0; i < expr->count; i++)
            if (may_fold_outside(expr->args[i], allowed))
                return true;
        return false;
    }
    return may_fold(expr) && !is_within(interval_of(NULL, expr), allowed.least, allowed.most);
}

/* The operand that Skia may reject once it is folded, or NULL. */
static Expr *risky_operand(const Expr *expr)
{
    Interval allowed = {0, 31};
    Expr *operand = expr->count ? expr->args[expr->count - 1] : NULL;
    switch (expr->op) {
    case OP_DIVIDE:
    case OP_MODULO:
    case OP_REMAINDER:
        return may_fold_to_zero(operand) ? operand : NULL;
    case OP_INDEX:
        allowed.most = expr->args[0]->type->count - 1.0;
        break;
    case OP_NEGATE:
        allowed = (Interval){-INT32_MAX, expr->type->scalar == TYPE_UINT ? 0 : INT32_MAX};
        if (!is_integer(expr->type))
            return NULL;
        break;
    case OP_CONVERT:
        allowed = interval_of_type(expr->type);
        if (!is_integer(expr->type))
            return NULL;
        break;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        break;
    default:
        return NULL;
    }
    return may_fold_outside(operand, allowed) ? operand : NULL;
}

static bool is_risky(const Expr *expr)
{
    return risky_operand(expr) != NULL;
}

static void hide_operand(Site *site, Expr *expr)
{
    Expr *operand = risky_operand(expr);
    if (operand)
        hoist(site, operand);
}

void hide_from_folding(Program *program)
{
    visit_unfolding(program, &(Unfolding){is_risky, hide_operand, NULL}, NULL);
}

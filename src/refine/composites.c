/* Composites that were taken apart and put together again. */
#include "refine/refiner.h"

/* ---- Parts ---- */

bool is_row(const Expr *expr)
{
    return expr->op == OP_INDEX && expr->args[0]->op == OP_TRANSPOSE &&
           expr->args[1]->op == OP_CONSTANT && expr->args[1]->bits < expr->args[0]->type->count;
}

/* Lanes of a constructor that all come from one operand. */
static Expr *swizzle_of_operand(Program *program, const Expr *swizzle)
{
    const Expr *construct = swizzle->args[0];
    uint32_t first = 0, at = 0;
    for (; first + construct->args[at]->type->count <= swizzle->lanes[0]; at++)
        first += construct->args[at]->type->count;
    Expr *operand = construct->args[at];
    uint8_t lanes[MOST_LANES];
    for (uint32_t i = 0; i < swizzle->type->count; i++) {
        if (swizzle->lanes[i] - first >= operand->type->count)
            return NULL;
        lanes[i] = (uint8_t)(swizzle->lanes[i] - first);
    }
    return expr_swizzle(program, operand, lanes, swizzle->type->count);
}

static Expr *fold_swizzle(Program *program, Expr *swizzle)
{
    Expr *base = swizzle->args[0];
    if (is_row(base) && is_scalar(swizzle->type))
        return expr_part(program, expr_part(program, base->args[0]->args[0], swizzle->lanes[0]),
                         (uint32_t)base->args[1]->bits);
    if ((base->op == OP_SWIZZLE && !base->effects) || base->op == OP_UNDEFINED)
        return expr_swizzle(program, base, swizzle->lanes, swizzle->type->count);
    if (base->op != OP_CONSTRUCT || is_impure(base))
        return NULL;
    Expr *folded = expr_swizzle(program, base, swizzle->lanes, swizzle->type->count);
    return folded->op == OP_SWIZZLE && folded->args[0] == base
               ? swizzle_of_operand(program, swizzle)
               : folded;
}

Expr *fold_access(Program *program, Expr *access)
{
    if (access->op == OP_SWIZZLE)
        return fold_swizzle(program, access);
    Expr *base = access->args[0];
    uint64_t index = access->member;
    if (access->op == OP_INDEX) {
        if (access->args[1]->op != OP_CONSTANT)
            return NULL;
        index = (uint64_t)constant_integer(access->args[1]);
    }
    bool has_parts = base->op == OP_CONSTRUCT && base->count == base->type->count;
    bool is_foldable = base->type->kind == TYPE_VECTOR || base->op == OP_ZERO ||
                       base->op == OP_UNDEFINED || (has_parts && !is_impure(base));
    return is_foldable && index < base->type->count ? expr_part(program, base, (uint32_t)index)
                                                    : NULL;
}

/* ---- Vectors ---- */

static bool is_splat(const Expr *expr)
{
    return expr->op == OP_CONSTRUCT && expr->count == 1;
}

/* `vec2(float(v.x), float(v.y))` is `vec2(v.xy)`. */
static Expr *convert_whole_vector(Program *program, const Expr *construct)
{
    Expr *parts[MOST_LANES];
    const Expr *first = construct->args[0];
    for (uint32_t i = 0; i < construct->count; i++) {
        const Expr *part = construct->args[i];
        if (part->op != OP_CONVERT || part->args[0]->op != OP_SWIZZLE ||
            !same_expr(part->args[0]->args[0], first->args[0]->args[0]))
            return NULL;
        parts[i] = part->args[0];
    }
    const Type *type = with_component(construct->type, component_type(parts[0]->type));
    return expr_convert(program, construct->type,
                        expr_construct(program, type, parts, construct->count));
}

static Expr *fold_vector(Program *program, Expr *construct)
{
    if (construct->count == 1)
        return NULL;
    Expr *parts[MOST_LANES];
    uint32_t count = 0;
    bool may_shrink = false;
    for (uint32_t i = 0; i < construct->count; i++) {
        Expr *part = construct->args[i];
        bool is_nested = part->op == OP_CONSTRUCT && !is_splat(part);
        for (uint32_t j = 0; j < (is_nested ? part->count : 1); j++)
            parts[count++] = is_nested ? part->args[j] : part;
    }
    for (uint32_t i = 1; i < count; i++)
        may_shrink |= parts[i]->op == parts[i - 1]->op && parts[i]->op != OP_CONSTANT;
    if (count == construct->count && !may_shrink)
        return NULL;
    Expr *folded = expr_construct(program, construct->type, parts, count);
    if (count != construct->count || folded->op != OP_CONSTRUCT || folded->count != count)
        return folded;
    return convert_whole_vector(program, construct);
}

/* ---- Matrices, arrays and structs ---- */

Expr *whole_of(const Expr *part, uint32_t index)
{
    bool is_that_part = part->op == OP_MEMBER
                            ? part->member == index
                            : part->op == OP_INDEX && part->args[1]->op == OP_CONSTANT &&
                                  part->args[1]->bits == index;
    return is_that_part && !part->effects ? part->args[0] : NULL;
}

static const Expr *without_truncation(const Expr *column)
{
    if (column->op != OP_SWIZZLE)
        return column;
    for (uint32_t i = 0; i < column->type->count; i++)
        if (column->lanes[i] != i)
            return column;
    return column->args[0];
}

/* What all the operands are the leading parts of, or NULL. */
static Expr *common_whole(const Expr *construct)
{
    bool is_matrix = construct->type->kind == TYPE_MATRIX;
    Expr *whole = NULL;
    for (uint32_t i = 0; i < construct->count; i++) {
        const Expr *part = construct->args[i];
        Expr *own = whole_of(is_matrix ? without_truncation(part) : part, i);
        if (!own || (whole && !same_expr(own, whole)))
            return NULL;
        whole = own;
    }
    return whole && !is_impure(whole) ? whole : NULL;
}

static bool is_square(const Type *type)
{
    return type->kind == TYPE_MATRIX && type->count == type->element->count;
}

/* The scalar in a row of a column's constructor, or NULL if the column is not given so. */
static Expr *column_entry(const Expr *column, uint32_t row)
{
    if (column->op != OP_CONSTRUCT)
        return NULL;
    return is_splat(column)                       ? column->args[0]
           : column->count == column->type->count ? column->args[row]
                                                  : NULL;
}

static Expr *diagonal_of(const Expr *matrix)
{
    Expr *diagonal = column_entry(matrix->args[0], 0);
    for (uint32_t column = 0; diagonal && column < matrix->count; column++) {
        for (uint32_t row = 0; row < matrix->count; row++) {
            const Expr *entry = column_entry(matrix->args[column], row);
            if (!entry || (row == column ? !same_expr(entry, diagonal)
                                         : entry->op != OP_CONSTANT || entry->bits))
                return NULL;
        }
    }
    return diagonal && !is_impure(diagonal) ? diagonal : NULL;
}

/* Larger ones read better by columns. */
static Expr *flatten_2x2(Program *program, const Expr *matrix)
{
    if (matrix->args[0]->op != OP_CONSTRUCT && matrix->args[1]->op != OP_CONSTRUCT)
        return NULL;
    Expr *entries[4];
    for (uint32_t i = 0; i < 4; i++) {
        const Expr *column = matrix->args[i / 2];
        if (column->op == OP_CONSTRUCT && !is_splat(column))
            entries[i] = column->args[i % 2];
        else if (column->op == OP_SWIZZLE && !column->args[0]->count && !is_impure(column))
            entries[i] = expr_part(program, clone_expr(program, column), i % 2);
        else
            return NULL;
    }
    return expr_construct(program, matrix->type, entries, 4);
}

Expr *fold_construct(Program *program, Expr *construct)
{
    const Type *type = construct->type;
    if (type->kind == TYPE_VECTOR)
        return fold_vector(program, construct);
    if (construct->count != type->count)
        return NULL;
    Expr *whole = common_whole(construct);
    if (whole && same_type(whole->type, type))
        return whole;
    if (!is_square(type))
        return NULL;
    Expr *source = whole && is_square(whole->type) ? whole : diagonal_of(construct);
    if (source)
        return expr_construct(program, type, &source, 1);
    return type->count == 2 ? flatten_2x2(program, construct) : NULL;
}

#include "lower/range.h"

enum {
    MOST_INVOCATIONS = 1024, /* in a workgroup */
    MOST_TEXELS = 1 << 15,   /* along one side of a texture or a framebuffer */
};

static const Range UNBOUNDED = {INT64_MIN, INT64_MAX};

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static Range either(Range a, Range b)
{
    return (Range){lesser(a.least, b.least), greater(a.most, b.most)};
}

static int64_t magnitude(Range range)
{
    return greater(-range.least, range.most);
}

static bool is_followed(const Type *type)
{
    return is_integer(type) && type->bits <= 32;
}

Range type_range(const Type *type)
{
    if (!is_followed(type))
        return UNBOUNDED;
    int64_t values = (int64_t)1 << type->bits;
    return type->scalar == TYPE_INT ? (Range){-values / 2, values / 2 - 1} : (Range){0, values - 1};
}

bool type_holds(const Type *type, Range range)
{
    Range whole = type_range(type);
    return is_followed(type) && range.least >= whole.least && range.most <= whole.most;
}

static Range product(Range a, Range b)
{
    if (magnitude(a) > INT32_MAX && magnitude(b) > INT32_MAX)
        return UNBOUNDED;
    int64_t corners[] = {a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most};
    Range range = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        range = either(range, (Range){corners[i], corners[i]});
    return range;
}

static Range quotient(Range a, Range b)
{
    if (b.least <= 0)
        return (Range){a.least < 0 || b.least < 0 ? -magnitude(a) : 0, magnitude(a)};
    return (Range){lesser(a.least / b.least, 0), greater(a.most / b.least, 0)};
}

/* `sign` is the range of the operand whose sign the result takes. */
static Range residue(Range sign, Range divisor)
{
    int64_t most = greater(magnitude(divisor) - 1, 0);
    return (Range){sign.least < 0 ? -most : 0, most};
}

static Range masked(Range a, Range b, Range whole)
{
    if (a.least < 0 && b.least < 0)
        return whole;
    return (Range){0, lesser(a.least < 0 ? b.most : a.most, b.least < 0 ? a.most : b.most)};
}

static Range merged_bits(Range a, Range b, Range whole)
{
    if (a.least < 0 || b.least < 0)
        return whole;
    int64_t ones = 0;
    while (ones < greater(a.most, b.most))
        ones = ones * 2 + 1;
    return (Range){0, ones};
}

static Range shifted_left(Range a, Range count)
{
    if (a.least < 0 || count.least < 0 || count.most > 30)
        return UNBOUNDED;
    return (Range){a.least, a.most << count.most};
}

static Range shifted_right(Range a, Range count)
{
    int64_t divisor = (int64_t)1 << greater(lesser(count.least, 31), 0);
    return (Range){a.least < 0 ? a.least / divisor - 1 : 0, greater(a.most / divisor, 0)};
}

static Range variable_range(const Variable *variable)
{
    uint32_t builtin = builtin_of(variable->decorations);
    if (builtin == SpvBuiltInLocalInvocationId || builtin == SpvBuiltInLocalInvocationIndex ||
        builtin == SpvBuiltInSubgroupLocalInvocationId || builtin == SpvBuiltInSubgroupId)
        return (Range){0, MOST_INVOCATIONS - 1};
    return type_range(variable->type);
}

bool is_pixel_position(const Expr *expr)
{
    if (expr->op != OP_SWIZZLE || expr->args[0]->op != OP_VARIABLE ||
        builtin_of(expr->args[0]->variable->decorations) != SpvBuiltInFragCoord)
        return false;
    for (uint32_t i = 0; i < expr->type->count; i++)
        if (expr->lanes[i] > 1)
            return false;
    return true;
}

/* Of an operation whose first operand is followed, as its second is unless that is a count. */
static Range arithmetic_range(const Expr *expr, const Range *operands)
{
    Range a = operands[0], b = operands[expr->count > 1], whole = type_range(expr->type);
    switch (expr->op) {
    case OP_NEGATE:
        return (Range){-a.most, -a.least};
    case OP_ADD:
        return (Range){a.least + b.least, a.most + b.most};
    case OP_SUBTRACT:
        return (Range){a.least - b.most, a.most - b.least};
    case OP_MULTIPLY:
        return product(a, b);
    case OP_DIVIDE:
        return quotient(a, b);
    case OP_MODULO:
        return residue(b, b);
    case OP_REMAINDER:
        return residue(a, b);
    case OP_BIT_AND:
        return masked(a, b, whole);
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return merged_bits(a, b, whole);
    case OP_SHIFT_LEFT:
        return shifted_left(a, b);
    case OP_SHIFT_RIGHT:
        return shifted_right(a, b);
    case OP_ABS:
        return (Range){0, magnitude(a)};
    case OP_SIGN:
        return (Range){-1, 1};
    case OP_MIN:
        return (Range){lesser(a.least, b.least), lesser(a.most, b.most)};
    case OP_MAX:
        return (Range){greater(a.least, b.least), greater(a.most, b.most)};
    case OP_CLAMP:
        return either(b, operands[2]);
    case OP_CONVERT:
    case OP_SWIZZLE:
    case OP_INDEX:
    case OP_NON_UNIFORM:
        return a;
    default:
        return whole;
    }
}

Range unwrapped_range(const Expr *expr, const Range *operands)
{
    if (!is_followed(expr->type))
        return UNBOUNDED;
    switch (expr->op) {
    case OP_CONSTANT:
        return (Range){constant_integer(expr), constant_integer(expr)};
    case OP_VARIABLE:
        return variable_range(expr->variable);
    case OP_SELECT:
    case OP_SELECT_LANES:
        return either(operands[1], operands[2]);
    case OP_CONSTRUCT: {
        Range range = operands[0];
        for (uint32_t i = 1; i < expr->count; i++)
            range = either(range, operands[i]);
        return range;
    }
    case OP_BIT_COUNT:
    case OP_FIND_LSB:
    case OP_FIND_MSB:
        return (Range){expr->op == OP_BIT_COUNT ? 0 : -1, expr->args[0]->type->bits};
    case OP_IMAGE_SIZE:
    case OP_IMAGE_LEVELS:
    case OP_IMAGE_SAMPLES:
        return (Range){0, expr->args[0]->type->image.dim == SpvDimBuffer
                              ? type_range(expr->type).most
                              : MOST_TEXELS};
    default:
        if (expr->op == OP_CONVERT && expr->args[0]->type->scalar == TYPE_BOOL)
            return (Range){0, 1};
        if (expr->op == OP_CONVERT && is_pixel_position(expr->args[0]))
            return (Range){0, MOST_TEXELS};
        if (expr->count && is_followed(expr->args[0]->type))
            return arithmetic_range(expr, operands);
        return type_range(expr->type);
    }
}

#include "lower/es2.h"
#include "lower/retype.h"

static bool is_unsigned(const Type *type)
{
    return type->scalar == TYPE_UINT;
}

static const Type *as_signed(Context *context, const Type *type)
{
    (void)context;
    return is_unsigned(type) ? with_scalar_kind(type, TYPE_INT) : type;
}

static void drop_idle_cast(Site *site, Expr *expr)
{
    (void)site;
    if ((expr->op == OP_CONVERT || expr->op == OP_BITCAST) && expr->type == expr->args[0]->type)
        *expr = *expr->args[0];
}

void lower_unsigned(Program *program)
{
    if (!uses_type(program, is_unsigned))
        return;
    retype_program(program, as_signed);
    visit_exprs(program, drop_idle_cast, NULL);
}

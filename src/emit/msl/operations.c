/* The one walk that turns each operation into what Metal has. Those that need only another name are
 * rows in spelling.c. */
#include "base/number.h"
#include "emit/msl/metal.h"
#include "lower/lower.h"
#include "lower/unfold.h"

static Expr *wrapped(Program *program, const char *pattern, const Expr *expr)
{
    return expr_intrinsic(program, pattern, expr->type, move_expr(program, expr), NULL);
}

/* ---- Integers ---- */

/* An operator makes an int of a narrower scalar, and two ushorts can overflow that. */
static void lower_operator(Site *site, Expr *expr)
{
    Program *program = site->program;
    const Type *type = expr->type;
    if (type->bits >= 32 || !is_scalar(type) || !is_integer(type))
        return;
    if (expr->op == OP_MULTIPLY && type->bits == 16 && type->scalar == TYPE_UINT)
        expr->args[0] = wrapped(program, "uint($0)", expr->args[0]);
    *expr = *wrapped(program, "$t($0)", expr);
}

static void lower_shift(Site *site, Expr *expr)
{
    if (expr->args[1]->type->kind == TYPE_VECTOR && expr->args[1]->type->bits != expr->type->bits)
        expr->args[1] = expr_convert(site->program, expr->type, expr->args[1]);
    lower_operator(site, expr);
}

/* 0 unless all lanes are one power of two. */
static uint64_t power_of_two(const Expr *divisor)
{
    const Expr *constant = uniform_constant(divisor);
    bool is_power =
        constant && constant_integer(constant) > 0 && !(constant->bits & (constant->bits - 1));
    return is_power ? constant->bits : 0;
}

static void lower_modulo(Site *site, Expr *expr)
{
    Program *program = site->program;
    if (expr->type->scalar == TYPE_FLOAT) {
        if (expr->op == OP_MODULO)
            call_helper(program, expr, HELPER_MOD);
    } else if (expr->type->scalar == TYPE_UINT || expr->flags & EXPR_NO_SIGNED_WRAP) {
        lower_operator(site, expr);
    } else if (expr->op == OP_MODULO && power_of_two(expr->args[1])) {
        Expr *mask = expr_constant(program, expr->args[1]->type, power_of_two(expr->args[1]) - 1);
        *expr = *expr_binary(program, OP_BIT_AND, expr->type, expr->args[0], mask);
        lower_operator(site, expr);
    } else {
        expr->args[1] = expr_splat(program, expr->type, expr->args[1]);
        call_helper(program, expr, expr->op == OP_MODULO ? HELPER_SIGNED_MOD : HELPER_SIGNED_REM);
    }
}

static void lower_abs(Site *site, Expr *expr)
{
    Program *program = site->program;
    if (expr->type->scalar == TYPE_INT && !(expr->flags & EXPR_NO_SIGNED_WRAP))
        *expr = *expr_intrinsic(program, "$t(absdiff($0, $1))", expr->type, expr->args[0],
                                expr_zero(program, expr->type));
}

static void lower_sign(Site *site, Expr *expr)
{
    Program *program = site->program;
    const Type *scalar = component_type(expr->type);
    if (is_integer(scalar))
        *expr = *expr_ternary(program, OP_CLAMP, expr->type, expr->args[0],
                              expr_number(program, scalar, scalar->kind == TYPE_INT ? -1 : 0),
                              expr_number(program, scalar, 1));
}

static void lower_bit_count(Site *site, Expr *expr)
{
    const Type *type = expr->type;
    Expr *count =
        expr_intrinsic(site->program, "popcount", expr->args[0]->type, expr->args[0], NULL);
    *expr = *expr_convert(site->program, type, count);
}

static void lower_find_msb(Site *site, Expr *expr)
{
    bool is_signed = expr->args[0]->type->scalar == TYPE_INT;
    call_helper(site->program, expr, is_signed ? HELPER_FIND_SIGNED_MSB : HELPER_FIND_MSB);
}

/* Another lowering may have left a cast that this one undoes. */
static void lower_conversion(Site *site, Expr *expr)
{
    Expr *value = expr->args[0];
    if (value->op == OP_CONVERT && is_integer(expr->type)) {
        *expr = *expr_convert(site->program, expr->type, value);
    } else if (is_texture_size(value) && expr->type->scalar != TYPE_BOOL &&
               expr->type->bits == 32 && value->type->bits == 32) {
        value->type = expr->type;
        *expr = *value;
    }
}

/* ---- Floats ---- */

static bool is_between(const Expr *expr, double least, double most)
{
    const Expr *constant = uniform_constant(expr);
    double value = constant ? float_from_bits(constant->bits, constant->type->bits) : 0;
    return constant && value >= least && value <= most;
}

static const char saturate[] = "saturate";

static void lower_clamp(Site *site, Expr *expr)
{
    if (expr->type->scalar == TYPE_FLOAT && expr->args[0]->type == expr->type &&
        is_between(expr->args[1], 0, 0) && is_between(expr->args[2], 1, 1)) {
        respell(site->program, expr, saturate);
        expr->count = 1;
    }
}

static bool is_weight(const Expr *expr)
{
    if (expr->op == OP_INTRINSIC)
        return expr->pattern == saturate;
    if (expr->op == OP_CLAMP)
        return is_between(expr->args[1], 0, 1) && is_between(expr->args[2], 0, 1);
    if (expr->op == OP_CONVERT)
        return expr->args[0]->type->scalar == TYPE_BOOL;
    return expr->op == OP_STEP || expr->op == OP_SMOOTHSTEP || expr->op == OP_FRACT ||
           is_between(expr, 0, 1);
}

static void lower_mix(Site *site, Expr *expr)
{
    if (!is_weight(expr->args[2]))
        call_helper(site->program, expr, HELPER_LERP);
}

/* The plain functions may drop a NaN, or make one of a large or a zero argument. */
static void lower_to_precise(Site *site, Expr *expr)
{
    static const char *const names[OP_COUNT] = {
        [OP_NUMBER_MIN] = "precise::min",     [OP_NUMBER_MAX] = "precise::max",
        [OP_NUMBER_CLAMP] = "precise::clamp", [OP_ATAN2] = "precise::atan2",
        [OP_TANH] = "precise::tanh",
    };
    Program *program = site->program;
    const Type *type = expr->type;
    metal_at(site)->needs_safe_math |= expr->op != OP_ATAN2 && expr->op != OP_TANH;
    respell(program, expr, names[expr->op]);
    expr->type = with_component(type, FLOAT_TYPE); /* there are none for half */
    for (uint32_t i = 0; i < expr->count; i++)
        expr->args[i] = expr_convert(program, expr->type, expr->args[i]);
    if (expr->type != type)
        *expr = *expr_convert(program, type, move_expr(program, expr));
}

static void note_special_float(Site *site, Expr *expr)
{
    if (expr->type->kind == TYPE_FLOAT && !float_is_finite(expr->bits, expr->type->bits))
        metal_at(site)->needs_safe_math = true;
}

static void lower_class_test(Site *site, Expr *expr)
{
    metal_at(site)->needs_safe_math = true;
    call_helper(site->program, expr, expr->op == OP_IS_INF ? HELPER_IS_INF : HELPER_IS_NAN);
}

/* `x != x` is a test for NaN too. */
static void lower_equality(Site *site, Expr *expr)
{
    if (expr->args[0]->type->scalar != TYPE_FLOAT || !is_simple(expr->args[0]) ||
        !same_expr(expr->args[0], expr->args[1]))
        return;
    bool is_negated = expr->op == OP_EQUAL;
    expr->count = 1;
    lower_class_test(site, expr);
    if (is_negated)
        *expr = *expr_not(site->program, move_expr(site->program, expr));
}

/* Metal has these for vectors only. */
static void lower_geometric(Site *site, Expr *expr)
{
    Program *program = site->program;
    Expr **args = expr->args;
    if (!is_scalar(args[0]->type))
        return;
    switch (expr->op) {
    case OP_LENGTH:
    case OP_NORMALIZE:
        *expr = *expr_unary(program, expr->op == OP_LENGTH ? OP_ABS : OP_SIGN, expr->type, args[0]);
        break;
    case OP_DOT:
        *expr = *expr_binary(program, OP_MULTIPLY, expr->type, args[0], args[1]);
        break;
    case OP_DISTANCE:
        *expr = *expr_unary(program, OP_ABS, expr->type,
                            expr_binary(program, OP_SUBTRACT, expr->type, args[0], args[1]));
        break;
    case OP_FACE_FORWARD:
        call_helper(program, expr, HELPER_FACE_FORWARD);
        break;
    default:
        call_helper(program, expr, expr->op == OP_REFLECT ? HELPER_REFLECT : HELPER_REFRACT);
    }
}

static void lower_inverse(Site *site, Expr *expr)
{
    call_helper(site->program, expr, HELPER_INVERSE_2 + expr->type->count - 2);
}

static void lower_derivative(Site *site, Expr *expr)
{
    if (site->program->stage != SpvExecutionModelFragment)
        REFUSE(site->program, expr->place, "Metal has derivatives only in a fragment function");
}

static void lower_helper_operation(Site *site, Expr *expr)
{
    require_version(metal_at(site), 230,
                    expr->op == OP_DEMOTE ? "demoting to a helper"
                                          : "asking for a helper invocation");
}

/* ---- Structure ---- */

/* An index that is in range is the same with either sign. */
static void lower_index(Site *site, Expr *expr)
{
    (void)site;
    const Expr *index = expr->args[1];
    if (index->op == OP_CONVERT && is_integer(index->args[0]->type) &&
        index->args[0]->type->bits == index->type->bits)
        expr->args[1] = index->args[0];
}

/* Asks for only those extents of a texture that are used. */
static void lower_swizzle(Site *site, Expr *expr)
{
    Program *program = site->program;
    Expr *size = expr->args[0], *extents[MOST_LANES];
    if (!is_texture_size(size))
        return;
    const Type *type = expr->type;
    for (uint32_t i = 0; i < type->count; i++)
        extents[i] = clone_expr(program, size->args[expr->lanes[i]]);
    *expr = *texture_size(program, type, extents);
}

static bool cuts_matrix(const Expr *expr)
{
    return expr->op == OP_CONSTRUCT && expr->args[0]->type->kind == TYPE_MATRIX &&
           expr->type->kind == TYPE_MATRIX;
}

static void lower_construct(Site *site, Expr *expr)
{
    Program *program = site->program;
    const Type *type = expr->type;
    if (!expr->count || !cuts_matrix(expr))
        return;
    Expr *larger = make_repeatable(site, expr->args[0]), *columns[MOST_LANES];
    for (uint32_t i = 0; i < type->count; i++)
        columns[i] = expr_lanes(program, expr_part(program, clone_expr(program, larger), i), 0,
                                type->element->count);
    set_args(program, expr, columns, type->count);
}

/* `?:` cannot unite objects that lie in two address spaces, so it is given copies. */
static void lower_select(Site *site, Expr *expr)
{
    if (!is_aggregate(expr->type) && expr->type->kind != TYPE_MATRIX)
        return;
    for (uint32_t i = 1; i < expr->count; i++) {
        const Expr *base = access_base(expr->args[i]);
        if (base->op == OP_DEREFERENCE || (base->op == OP_VARIABLE && is_global(base->variable)))
            expr->args[i] = wrapped(site->program, "$t($0)", expr->args[i]);
    }
}

static void lower_bitcast(Site *site, Expr *expr)
{
    const Type *from = expr->args[0]->type, *to = expr->type;
    if (to->kind == TYPE_POINTER)
        respell(site->program, expr,
                from->kind == TYPE_VECTOR ? "reinterpret_cast<$t>(as_type<ulong>($0))"
                                          : "reinterpret_cast<$t>($0)");
    else if (from->kind == TYPE_POINTER)
        respell(site->program, expr,
                to->kind == TYPE_VECTOR ? "as_type<$t>(reinterpret_cast<ulong>($0))"
                                        : "reinterpret_cast<$t>($0)");
}

static bool passes_samplers(const Expr *expr)
{
    return expr->op == OP_CALL && expr->count != expr->callee->parameters.count;
}

static void lower_call(Site *site, Expr *call)
{
    metal_at(site)->call_count++;
    if (!passes_samplers(call))
        return;
    for (uint32_t i = 0; i < call->count; i++)
        if (is_handle(call->args[i]->type))
            make_handle_repeatable(site, call->args[i]);
    pass_samplers(site->program, &metal_at(site)->samplers, call);
}

static void drop_hint(Site *site, Expr *expr)
{
    (void)site;
    *expr = *expr->args[0];
}

/* A raster order group orders each access by itself. */
static void drop_interlock(Site *site, Expr *expr)
{
    if (site->program->uses[OP_DEREFERENCE])
        REFUSE(site->program, expr->place, "Metal cannot order accesses through an address");
    metal_at(site)->has_raster_order = true;
    remove_stmt(site->stmt);
}

static void lower_undefined(Site *site, Expr *expr)
{
    *expr = *expr_zero(site->program, expr->type);
}

/* ---- The walk ---- */

static const uint8_t helpers[OP_COUNT] = {
    [OP_ADD_CARRY] = HELPER_ADD_CARRY,
    [OP_SUBTRACT_BORROW] = HELPER_SUBTRACT_BORROW,
    [OP_MULTIPLY_WIDE] = HELPER_MULTIPLY_WIDE,
    [OP_FIND_LSB] = HELPER_FIND_LSB,
    [OP_QUANTIZE_HALF] = HELPER_QUANTIZE,
    [OP_RADIANS] = HELPER_RADIANS,
    [OP_DEGREES] = HELPER_DEGREES,
    [OP_OUTER_PRODUCT] = HELPER_OUTER_PRODUCT,
};

static ExprVisitor *const rewrites[OP_COUNT] = {
    [OP_CONSTANT] = note_special_float,
    [OP_UNDEFINED] = lower_undefined,
    [OP_INDEX] = lower_index,
    [OP_SWIZZLE] = lower_swizzle,
    [OP_CONSTRUCT] = lower_construct,
    [OP_CONVERT] = lower_conversion,
    [OP_BITCAST] = lower_bitcast,
    [OP_SELECT] = lower_select,
    [OP_CALL] = lower_call,
    [OP_ARRAY_LENGTH] = lower_array_length,
    [OP_NON_UNIFORM] = drop_hint,

    [OP_NEGATE] = lower_operator,
    [OP_ADD] = lower_operator,
    [OP_SUBTRACT] = lower_operator,
    [OP_MULTIPLY] = lower_operator,
    [OP_DIVIDE] = lower_operator,
    [OP_BIT_NOT] = lower_operator,
    [OP_BIT_AND] = lower_operator,
    [OP_BIT_OR] = lower_operator,
    [OP_BIT_XOR] = lower_operator,
    [OP_SHIFT_LEFT] = lower_shift,
    [OP_SHIFT_RIGHT] = lower_shift,
    [OP_MODULO] = lower_modulo,
    [OP_REMAINDER] = lower_modulo,
    [OP_ABS] = lower_abs,
    [OP_SIGN] = lower_sign,
    [OP_BIT_COUNT] = lower_bit_count,
    [OP_FIND_MSB] = lower_find_msb,

    [OP_EQUAL] = lower_equality,
    [OP_NOT_EQUAL] = lower_equality,
    [OP_IS_NAN] = lower_class_test,
    [OP_IS_INF] = lower_class_test,
    [OP_NUMBER_MIN] = lower_to_precise,
    [OP_NUMBER_MAX] = lower_to_precise,
    [OP_NUMBER_CLAMP] = lower_to_precise,
    [OP_ATAN2] = lower_to_precise,
    [OP_TANH] = lower_to_precise,
    [OP_CLAMP] = lower_clamp,
    [OP_MIX] = lower_mix,
    [OP_DOT] = lower_geometric,
    [OP_LENGTH] = lower_geometric,
    [OP_DISTANCE] = lower_geometric,
    [OP_NORMALIZE] = lower_geometric,
    [OP_FACE_FORWARD] = lower_geometric,
    [OP_REFLECT] = lower_geometric,
    [OP_REFRACT] = lower_geometric,
    [OP_INVERSE] = lower_inverse,

    [OP_BEGIN_INTERLOCK] = drop_interlock,
    [OP_END_INTERLOCK] = drop_interlock,
    [OP_DEMOTE] = lower_helper_operation,
    [OP_IS_HELPER] = lower_helper_operation,
    [OP_CONTROL_BARRIER] = lower_metal_barrier,
    [OP_MEMORY_BARRIER] = lower_metal_barrier,
};

/* For the operations that come in runs. */
static ExprVisitor *family_rewrite(Op op)
{
    if (op < OP_DDX)
        return NULL;
    if (op <= OP_FWIDTH_COARSE)
        return lower_derivative;
    if (is_image_op(op))
        return lower_texture_operation;
    if (is_atomic(op))
        return lower_metal_atomic;
    return op >= OP_SUBGROUP_ELECT && op <= OP_SUBGROUP_XOR ? lower_simd_operation : NULL;
}

static void lower_operation(Site *site, Expr *expr)
{
    Program *program = site->program;
    program->place = expr->place;
    if (expr->type->bits == 64)
        check_wide_number(metal_at(site), expr->type);
    bool is_exact =
        expr->flags & EXPR_PRECISE && expr->type->scalar == TYPE_FLOAT && site->function;
    ExprVisitor *rewrite = rewrites[expr->op] ? rewrites[expr->op] : family_rewrite(expr->op);
    if (rewrite)
        rewrite(site, expr);
    else if (helpers[expr->op])
        call_helper(program, expr, helpers[expr->op]);
    if (expr->op <= OP_DEREFERENCE && expr->effects == EFFECT_ORDERED)
        lower_volatile_load(site, expr);
    if (is_exact) {
        metal_at(site)->needs_safe_math = true;
        *expr = *wrapped(program, use_helper(program, HELPER_EXACT), expr);
    }
}

static void lower_expr(Site *site, Expr *expr)
{
    /* Most nodes are one of these, and need nothing. */
    if (expr->op == OP_VARIABLE || expr->op == OP_MEMBER) {
        if (expr->effects == EFFECT_ORDERED)
            lower_volatile_load(site, expr);
    } else if (expr->op != OP_CONSTANT || (expr->type != INT_TYPE && expr->type != UINT_TYPE)) {
        lower_operation(site, expr);
    }
}

static bool is_shared_swizzle(const Expr *place)
{
    return place->op == OP_SWIZZLE && !is_scalar(place->type) && shared_space(place) &&
           !is_whole_packed_vector(place);
}

/* Metal may store some lanes by writing them all, while another thread stores the others. */
static void store_lanes(Site *site, Stmt *store)
{
    Program *program = site->program;
    prepare_split_store(site, store);
    for (uint32_t i = 0; i < store->target->type->count; i++) {
        Expr *lane = expr_part(program, clone_expr(program, store->target), i);
        note_store(lane);
        insert_before(store, stmt_assign(program, lane,
                                         expr_part(program, clone_expr(program, store->value), i)));
    }
    remove_stmt(store);
}

static bool has_exit(const Block *block)
{
    FOR_EACH_STMT (stmt, block)
        if (stmt->kind == STMT_BREAK || stmt->kind == STMT_RETURN ||
            (stmt->body && has_exit(stmt->body)) || (stmt->other && has_exit(stmt->other)))
            return true;
    return false;
}

/* An endless loop without an effect is undefined in Metal, and so is all that leads to it. */
static void keep_endless_loop(Site *site, Stmt *loop)
{
    Program *program = site->program;
    if (has_exit(loop->other) || has_exit(loop->body))
        return;
    Variable *spin =
        new_local(program, site->function, named_type(program->context, "volatile bool"), "spin");
    Expr *store =
        expr_intrinsic(program, "$0 = true", VOID_TYPE, expr_variable(program, spin), NULL);
    store->effects = EFFECT_ORDERED;
    store->written = 1;
    prepend(loop->body, new_stmt(program, STMT_EVALUATE, store));
}

static void lower_stmt(Site *site, Stmt *stmt)
{
    if (stmt->kind == STMT_LOOP)
        keep_endless_loop(site, stmt);
    else if (stmt->target && is_shared_swizzle(stmt->target))
        store_lanes(site, stmt);
    else if (stmt->target)
        lower_store(site->program, stmt);
}

static bool needs_statements(const Expr *expr)
{
    if (is_image_op(expr->op))
        return needs_texture_temporaries(expr);
    if (is_atomic(expr->op))
        return expr->sync.semantics != SpvMemorySemanticsMaskNone;
    return passes_samplers(expr) || (cuts_matrix(expr) && !is_simple(expr->args[0]));
}

void lower_metal_operations(Program *program, Metal *metal)
{
    static const Unfolding unfolding = {needs_statements, lower_expr, lower_stmt};
    find_coherent_resources(metal);
    metal->samplers = add_samplers(program);
    keep_argument_samplers(metal);
    visit_unfolding(program, &unfolding, metal);
}

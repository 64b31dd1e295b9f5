/* A chain of members and indices is followed through the stored types, and its value is converted
 * only where it ends. So reading one element never unpacks its array. */
#include "lower/lower.h"
#include "lower/repacker.h"
#include "lower/unfold.h"
#include "tree/effects.h"

/* Which side of a conversion has its matrices transposed. */
typedef enum Transposed { NEITHER, SOURCE, RESULT } Transposed;

struct Conversion {
    const Type *from, *to;
    Transposed transposed;
    Function *function;
};

/* A value of the module's type, and where it is stored. */
typedef struct View {
    const Type *type;
    Expr *stored;
    bool is_transposed;
    /* Lanes of a transposed matrix's column lie apart. `stored` is then the whole matrix. */
    const Type *matrix;
    Expr *column;
    uint8_t rows[MOST_LANES];
} View;

static bool is_wrapper(const Site *site, const Type *type)
{
    const Layout *layout = layout_of(site->state, type);
    return layout && layout->is_wrapper;
}

static Expr *unwrapped(Site *site, Expr *stored)
{
    return is_wrapper(site, stored->type) ? expr_part(site->program, stored, 0) : stored;
}

static bool is_transposed(const Member *member)
{
    return member->is_repacked && is_row_major(member) &&
           without_arrays(member->declared)->kind == TYPE_MATRIX;
}

/* ---- Converting a value ---- */

static Expr *convert(Site *site, Expr *value, const Type *to, Transposed transposed);

/* Of a wider or a packed vector. */
static Expr *take_lanes(Program *program, Expr *stored, const Type *type, uint32_t first)
{
    Expr *swizzle = expr_unary(program, OP_SWIZZLE, type, stored);
    for (uint32_t i = 0; i < type->count; i++)
        swizzle->lanes[i] = (uint8_t)(first + i);
    return swizzle;
}

static Expr *convert_lanes(Program *program, Expr *value, const Type *to)
{
    const Type *from = value->type;
    if (to->kind == TYPE_NAMED)
        return expr_unary(program, OP_CONVERT, to, value);
    if (from->kind == TYPE_NAMED || from->count > to->count)
        return take_lanes(program, value, to, 0);
    Expr *parts[MOST_LANES] = {value};
    for (uint32_t i = 1; i <= to->count - from->count; i++)
        parts[i] = expr_zero(program, to->element);
    return expr_construct(program, to, parts, 1 + to->count - from->count);
}

static Expr *transpose(Site *site, Expr *matrix)
{
    Program *program = site->program;
    const Type *type = transposed_type(matrix->type);
    if (matrix->op == OP_TRANSPOSE)
        return matrix->args[0];
    if (site->function)
        return expr_unary(program, OP_TRANSPOSE, type, matrix);
    /* A global's initializer can call nothing. */
    Expr *columns[MOST_LANES], *lanes[MOST_LANES];
    for (uint32_t i = 0; i < type->count; i++) {
        for (uint32_t j = 0; j < matrix->type->count; j++)
            lanes[j] = expr_part(program, expr_part(program, clone_expr(program, matrix), j), i);
        columns[i] = expr_construct(program, type->element, lanes, matrix->type->count);
    }
    return expr_construct(program, type, columns, type->count);
}

static bool has_parts(const Expr *value)
{
    return value->op == OP_CONSTRUCT && value->count == value->type->count;
}

static Expr *convert_parts(Site *site, Expr *value, const Type *to, Transposed transposed)
{
    Program *program = site->program;
    Expr *result = new_expr(program, OP_CONSTRUCT, to, to->count);
    for (uint32_t i = 0; i < to->count; i++) {
        Expr *part =
            has_parts(value) ? value->args[i] : expr_part(program, clone_expr(program, value), i);
        result->args[i] = convert(site, part, to->element, transposed);
    }
    return result;
}

static void convert_in_loop(Site *site, Variable *source, const Conversion *conversion)
{
    Program *program = site->program;
    Variable *result = new_local(program, site->function, conversion->to, "result");
    Variable *i = new_local(program, site->function, INT_TYPE, "i");
    Stmt *end = append(site->function->body,
                       new_stmt(program, STMT_RETURN, expr_variable(program, result)));
    const Type *sized = conversion->from->length ? conversion->from : conversion->to;
    Stmt *loop = insert_counted_loop(program, end, i, expr_element_count(program, sized));
    Expr *from = expr_index(program, expr_variable(program, source), expr_variable(program, i));
    Expr *to = expr_index(program, expr_variable(program, result), expr_variable(program, i));
    append(loop->body,
           stmt_assign(program, to, convert(site, from, to->type, conversion->transposed)));
}

static bool is_matrix_conversion(const Type *from, const Type *to)
{
    return from->kind == TYPE_MATRIX || to->kind == TYPE_MATRIX;
}

static Function *converter(Site *site, const Type *from, const Type *to, Transposed transposed)
{
    Program *program = site->program;
    Repacker *repacker = site->state;
    FOR_EACH (Conversion, known, repacker->conversions)
        if (known->transposed == transposed && same_type(known->from, from) &&
            same_type(known->to, to))
            return known->function;

    Conversion *conversion = NEW(program->context, Conversion);
    *conversion = (Conversion){from, to, transposed, new_function(program, to, "repack")};
    PUSH(program->context, repacker->conversions, conversion);
    Site inside = {.program = program, .function = conversion->function, .state = repacker};
    Variable *source = new_parameter(program, inside.function, from, "source");
    if (is_matrix_conversion(from, to)) {
        Expr *result = convert_parts(&inside, expr_variable(program, source), to, transposed);
        append(inside.function->body, new_stmt(program, STMT_RETURN, result));
    } else {
        convert_in_loop(&inside, source, conversion);
    }
    return conversion->function;
}

static Expr *convert_composite(Site *site, Expr *value, const Type *to, Transposed transposed)
{
    Program *program = site->program;
    if (value->op == OP_ZERO || value->op == OP_UNDEFINED)
        return expr_zero(program, to);
    if (!site->function && value->op == OP_VARIABLE && value->variable->initializer)
        value = clone_expr(program, value->variable->initializer);
    if (has_parts(value) || !site->function ||
        (is_matrix_conversion(value->type, to) && is_simple(value)))
        return convert_parts(site, value, to, transposed);
    Expr *call = expr_call(program, converter(site, value->type, to, transposed));
    call->args[0] = value;
    return call;
}

static Expr *convert(Site *site, Expr *value, const Type *to, Transposed transposed)
{
    if (transposed == NEITHER && same_type(value->type, to))
        return value;
    value = unwrapped(site, value);
    if (is_wrapper(site, to)) {
        Expr *wrapper = new_expr(site->program, OP_CONSTRUCT, to, to->count);
        wrapper->args[0] = convert(site, value, part_type(to, 0), transposed);
        for (uint32_t i = 1; i < to->count; i++)
            wrapper->args[i] = expr_zero(site->program, part_type(to, i));
        return wrapper;
    }
    if (transposed == SOURCE && to->kind == TYPE_MATRIX)
        return transpose(site, convert(site, value, transposed_type(to), NEITHER));
    if (transposed == RESULT && value->type->kind == TYPE_MATRIX)
        return convert(site, transpose(site, value), to, NEITHER);
    if (transposed == NEITHER && same_type(value->type, to))
        return value;
    if (to->kind == TYPE_ARRAY || to->kind == TYPE_MATRIX)
        return convert_composite(site, value, to, transposed);
    return convert_lanes(site->program, value, to);
}

/* ---- Following a chain ---- */

static View view_of(Site *site, Expr *expr);

/* The element of a column's matrix that lies in `row`. */
static Expr *element_in_row(Site *site, const View *view, Expr *row)
{
    Program *program = site->program;
    const Type *scalar = component_type(view->matrix);
    Expr *lanes = unwrapped(site, expr_index(program, view->stored, row));
    if (view->column->op == OP_CONSTANT && view->column->bits < view->matrix->count)
        return take_lanes(program, lanes, scalar, (uint32_t)view->column->bits);
    return expr_binary(program, OP_INDEX, scalar, lanes, view->column);
}

/* One lane of such a column, made of clones. */
static Expr *lane_of_column(Site *site, const View *view, uint32_t lane)
{
    View copy = *view;
    copy.stored = clone_expr(site->program, view->stored);
    copy.column = clone_expr(site->program, view->column);
    return element_in_row(site, &copy, expr_constant(site->program, INT_TYPE, view->rows[lane]));
}

static Expr *read_view(Site *site, const View *view)
{
    Program *program = site->program;
    if (view->column && is_simple(view->stored) && is_simple(view->column)) {
        Expr *lanes[MOST_LANES];
        for (uint32_t i = 0; i < view->type->count; i++)
            lanes[i] = lane_of_column(site, view, i);
        return expr_construct(program, view->type, lanes, view->type->count);
    }
    if (view->column) {
        Expr *matrix = convert(site, view->stored, view->matrix, SOURCE);
        return expr_swizzle(program, expr_index(program, matrix, view->column), view->rows,
                            view->type->count);
    }
    if (is_unsized(view->type)) /* only its length is asked for */
        return view->stored;
    return convert(site, view->stored, view->type, view->is_transposed ? SOURCE : NEITHER);
}

static Expr *rewritten(Site *site, Expr *expr)
{
    if (!expr->count)
        return expr;
    View view = view_of(site, expr);
    return view.stored->type == view.type && !view.is_transposed ? view.stored
                                                                 : read_view(site, &view);
}

static View view_in_column(Site *site, View view, Expr *expr)
{
    static const uint8_t in_order[MOST_LANES] = {0, 1, 2, 3};
    if (expr->op == OP_INDEX) {
        if (memcmp(view.rows, in_order, view.type->count) == 0)
            return (View){.type = expr->type, .stored = element_in_row(site, &view, expr->args[1])};
        expr->args[0] = read_view(site, &view);
        return (View){.type = expr->type, .stored = expr};
    }
    View lanes = view;
    lanes.type = expr->type;
    for (uint32_t i = 0; i < expr->type->count; i++)
        lanes.rows[i] = view.rows[expr->lanes[i]];
    if (!is_scalar(expr->type))
        return lanes;
    Expr *row = expr_constant(site->program, INT_TYPE, lanes.rows[0]);
    return (View){.type = expr->type, .stored = element_in_row(site, &view, row)};
}

static View view_of_access(Site *site, Expr *expr)
{
    View base = view_of(site, expr->args[0]);
    if (expr->op == OP_INDEX)
        expr->args[1] = rewritten(site, expr->args[1]);
    if (base.column)
        return view_in_column(site, base, expr);
    View view = {.type = expr->type, .stored = base.stored, .is_transposed = base.is_transposed};
    if (base.is_transposed && base.type->kind == TYPE_MATRIX)
        return (View){view.type, view.stored, true, base.type, expr->args[1], {0, 1, 2, 3}};

    expr->args[0] = base.stored;
    const Layout *layout = layout_of(site->state, base.type);
    if (layout && layout->moved_to) {
        expr->member = layout->moved_to[expr->member];
        expr->type = accessed_member(expr)->type;
        view.is_transposed = is_transposed(accessed_member(expr));
    } else if (base.type->kind == TYPE_ARRAY || base.type->kind == TYPE_MATRIX) {
        expr->type = base.stored->type->element;
    }
    view.stored = unwrapped(site, expr);
    return view;
}

static void rebuild_struct(Site *site, Expr *construct, const Layout *layout)
{
    Program *program = site->program;
    const Type *type = layout->type;
    Expr **parts = NEW_ARRAY(program->context, Expr *, type->count);
    for (uint32_t i = 0; i < layout->declared_count; i++) {
        const Member *member = &type->record->members[layout->moved_to[i]];
        parts[layout->moved_to[i]] = convert(site, construct->args[i], member->type,
                                             is_transposed(member) ? RESULT : NEITHER);
    }
    for (uint32_t i = 0; i < type->count; i++)
        if (!parts[i])
            parts[i] = expr_zero(program, part_type(type, i));
    construct->args = parts;
    construct->count = type->count;
}

static void retype_pointee(Site *site, Expr *dereference)
{
    const Type *stored = stored_pointee(site->state, dereference->type);
    if (stored == dereference->type)
        return;
    Type *pointer = copy_type(site->program->context, dereference->args[0]->type);
    pointer->element = dereference->type = stored;
    dereference->args[0] = expr_unary(site->program, OP_BITCAST, pointer, dereference->args[0]);
}

/* `transpose(m) * v` is `v * m`: the same products, summed in the same order. */
static void drop_transpose(Expr *product)
{
    Expr *a = product->args[0], *b = product->args[1];
    bool frees_a = a->op == OP_TRANSPOSE, frees_b = b->op == OP_TRANSPOSE;
    if ((frees_a || a->type->kind == TYPE_VECTOR) && (frees_b || b->type->kind == TYPE_VECTOR) &&
        product->type->kind == TYPE_VECTOR) {
        product->args[0] = frees_b ? b->args[0] : b;
        product->args[1] = frees_a ? a->args[0] : a;
    }
}

static View view_of(Site *site, Expr *expr)
{
    if (is_access(expr))
        return view_of_access(site, expr);
    View view = {.type = expr->type, .stored = expr};
    for (uint32_t i = 0; i < expr->count; i++)
        expr->args[i] = rewritten(site, expr->args[i]);
    const Layout *layout = expr->op == OP_CONSTRUCT ? layout_of(site->state, expr->type) : NULL;
    if (layout && layout->moved_to)
        rebuild_struct(site, expr, layout);
    else if (expr->op == OP_DEREFERENCE && ((Repacker *)site->state)->repacks_pointees)
        retype_pointee(site, expr);
    else if (expr->op == OP_MATRIX_PRODUCT)
        drop_transpose(expr);
    return view;
}

/* ---- Statements ---- */

static void store_column(Site *site, Stmt *store, const View *target)
{
    Program *program = site->program;
    store->target = expr_binary(program, OP_INDEX, target->type, target->stored, target->column);
    prepare_split_store(site, store);
    for (uint32_t i = 0; i < target->type->count; i++) {

        Expr *lane = expr_part(program, clone_expr(program, store->value), i);
        insert_before(store, stmt_assign(program, lane_of_column(site, target, i), lane));
    }
    remove_stmt(store);
}

static void rewrite_assignment(Site *site, Stmt *stmt)
{
    View target = view_of(site, stmt->target), value = view_of(site, stmt->value);
    if (target.column) {
        stmt->value = read_view(site, &value);
        store_column(site, stmt, &target);
    } else if (is_scalar_or_vector(target.type)) {
        stmt->target = read_view(site, &target);
        stmt->value = read_view(site, &value);
    } else {
        bool is_stored_alike = target.is_transposed == value.is_transposed &&
                               same_type(target.stored->type, value.stored->type);
        stmt->target = target.stored;
        stmt->value = is_stored_alike ? value.stored
                                      : convert(site, read_view(site, &value), target.stored->type,
                                                target.is_transposed ? RESULT : NEITHER);
    }
}

static void rewrite_stmt(Site *site, Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN)
        rewrite_assignment(site, stmt);
    else if (stmt->value)
        stmt->value = rewritten(site, stmt->value);
}

void convert_repacked_uses(Repacker *repacker)
{
    Program *program = repacker->program;
    Site site = {.program = program, .state = repacker};
    FOR_EACH (Variable, global, program->globals)
        if (global->initializer)
            global->initializer = rewritten(&site, global->initializer);
    for (uint32_t i = 0, count = program->functions.count; i < count; i++) {
        site.function = program->functions.items[i];
        visit_block_stmts(&site, site.function->body, rewrite_stmt);
    }
    if (repacker->conversions.count)
        order_functions(program);
}

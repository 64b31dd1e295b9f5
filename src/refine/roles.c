#include "refine/roles.h"

#include "base/name.h"
#include "refine/refine.h"
#include "tree/walk.h"

/* A name that is made from another stops growing here. */
enum { LONGEST_STEM = 20 };

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static const char *type_role(const Type *type)
{
    static const char *const roles[] = {
        [TYPE_VOID] = "value",
        [TYPE_BOOL] = "flag",
        [TYPE_INT] = "n",
        [TYPE_UINT] = "n",
        [TYPE_FLOAT] = "x",
        [TYPE_VECTOR] = "v",
        [TYPE_MATRIX] = "m",
        [TYPE_ARRAY] = "values",
        [TYPE_STRUCT] = "data",
        [TYPE_POINTER] = "pointer",
        [TYPE_COOPERATIVE] = "tile",
        [TYPE_NAMED] = "value",
        [TYPE_IMAGE] = "tex",
        [TYPE_SAMPLER] = "smp",
        [TYPE_SAMPLED_IMAGE] = "tex",
        [TYPE_RAY_QUERY] = "query",
        [TYPE_ACCELERATION_STRUCTURE] = "scene",
    };
    return type->kind == TYPE_IMAGE && type->image.is_storage ? "img" : roles[type->kind];
}

/* ---- Globals and members ---- */

const char *suggest_global_name(Context *context, const Variable *global)
{
    static const char *const stems[] = {
        [STORAGE_CONSTANT] = "table",         [STORAGE_SPEC_CONSTANT] = "spec",
        [STORAGE_PRIVATE] = "state",          [STORAGE_WORKGROUP] = "groupData",
        [STORAGE_TASK_PAYLOAD] = "payload",   [STORAGE_HIT_ATTRIBUTE] = "attributes",
        [STORAGE_RAY_PAYLOAD] = "payload",    [STORAGE_INCOMING_RAY_PAYLOAD] = "payloadIn",
        [STORAGE_CALLABLE_DATA] = "callData", [STORAGE_INCOMING_CALLABLE_DATA] = "callDataIn",
        [STORAGE_SHADER_RECORD] = "record",   [STORAGE_INPUT] = "input",
        [STORAGE_OUTPUT] = "output",          [STORAGE_UNIFORM] = "setting",
        [STORAGE_UNIFORM_BUFFER] = "ubo",     [STORAGE_STORAGE_BUFFER] = "buffer",
        [STORAGE_PUSH_CONSTANT] = "push",
    };
    const char *stem =
        is_handle(global->type) ? type_role(without_arrays(global->type)) : stems[global->storage];
    if (global->storage == STORAGE_CONSTANT && global->type->kind != TYPE_ARRAY)
        return "derived";
    for (const Decoration *entry = global->decorations; entry; entry = entry->next)
        if (entry->kind == SpvDecorationBinding || entry->kind == SpvDecorationLocation ||
            entry->kind == SpvDecorationSpecId)
            return numbered(context, stem, entry->value);
    return is_stage_io(global) ? joined(context, stem, "s") : stem;
}

const char *suggest_block_name(Context *context, const Variable *global)
{
    const char *name =
        global->name ? trimmed_name(context, global->name) : suggest_global_name(context, global);
    return camel_case(context, "", joined(context, name, "Block"));
}

const char *suggest_member_name(Context *context, const Type *type, uint32_t index)
{
    if (is_unsized(part_type(type, index)))
        return "items";
    return type->count == 1 ? "value" : numbered(context, "field", index);
}

/* ---- What a value is called after ---- */

static const char *without_affix(Context *context, const char *name)
{
    static const char *const prefixes[] = {"gl_", "sampler", "texture", "tex",     "in",
                                           "out", "get",     "calc",    "compute", "u",
                                           "g",   "s",       "t",       "v",       "a"};
    static const char *const suffixes[] = {"Map",   "Texture", "Tex",      "Sampler",
                                           "Image", "_map",    "_texture", "_tex"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(name, prefixes[i], length) != 0)
            continue;
        length += name[length] == '_';
        if (is_upper(name[length]) || (name[length - 1] == '_' && is_lower(name[length]))) {
            name += length;
            break;
        }
    }
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        size_t cut = strlen(suffixes[i]);
        if (length > cut && strcmp(name + length - cut, suffixes[i]) == 0) {
            length -= cut;
            break;
        }
    }
    char *stem = arena_string(context, name, length);
    /* `Normal`, `UV` and `NORMAL0`, but `worldUV` as it is. */
    for (char *c = stem; is_upper(*c) && (c == stem || !is_lower(c[1])); c++)
        *c += 'a' - 'A';
    return stem;
}

/* The name of the variable, member or function that an expression comes to, or NULL. */
static const char *source_name(const Expr *expr)
{
    while (expr->op == OP_INDEX || expr->op == OP_SWIZZLE || expr->op == OP_CONVERT ||
           expr->op == OP_COMBINE || expr->op == OP_IMAGE_OF ||
           (expr->op == OP_MEMBER && !accessed_member(expr)->name))
        expr = expr->args[0];
    if (expr->op == OP_MEMBER)
        return accessed_member(expr)->name;
    if (expr->op == OP_CALL)
        return expr->callee->name;
    return expr->op == OP_VARIABLE ? expr->variable->name : NULL;
}

/* NULL where the name says too little to pass on. */
static const char *stem_of(Context *context, const Expr *expr)
{
    const char *name = source_name(expr);
    if (!name || strlen(name) < 2)
        return NULL;
    const char *stem = without_affix(context, trimmed_name(context, name));
    return strlen(stem) <= LONGEST_STEM && is_lower(*stem) ? stem : NULL;
}

static bool is_called(const Expr *expr, const char *stem)
{
    const char *name = source_name(expr);
    size_t length = strlen(stem);
    return name && strncmp(name, stem, length) == 0 && (!name[length] || name[length] == '(');
}

/* ---- Locals ---- */

/* What an operation's result is called, and what is added to its operand's name if that has one. */
static const struct {
    const char *noun, *suffix;
} results[OP_COUNT] = {
    [OP_ADD] = {.noun = "sum"},
    [OP_SUBTRACT] = {.noun = "delta"},
    [OP_MULTIPLY] = {.noun = "product"},
    [OP_DIVIDE] = {.noun = "ratio"},
    [OP_MODULO] = {.noun = "remainder"},
    [OP_REMAINDER] = {.noun = "remainder"},
    [OP_NEGATE] = {.noun = "negated"},
    [OP_FMA] = {.noun = "sum"},
    [OP_BIT_AND] = {.noun = "bits"},
    [OP_BIT_OR] = {.noun = "bits"},
    [OP_BIT_XOR] = {.noun = "bits"},
    [OP_SHIFT_LEFT] = {.noun = "bits"},
    [OP_SHIFT_RIGHT] = {.noun = "bits"},
    [OP_BITCAST] = {NULL, "Bits"},
    [OP_ABS] = {"magnitude", "Abs"},
    [OP_FLOOR] = {"whole", "Floor"},
    [OP_FRACT] = {"fraction", "Fract"},
    [OP_MIN] = {.noun = "least"},
    [OP_MAX] = {.noun = "most"},
    [OP_CLAMP] = {.noun = "clamped"},
    [OP_NUMBER_MIN] = {.noun = "least"},
    [OP_NUMBER_MAX] = {.noun = "most"},
    [OP_NUMBER_CLAMP] = {.noun = "clamped"},
    [OP_MIX] = {.noun = "blend"},
    [OP_STEP] = {.noun = "edge"},
    [OP_SMOOTHSTEP] = {.noun = "edge"},
    [OP_SIN] = {.noun = "sine"},
    [OP_COS] = {.noun = "cosine"},
    [OP_ASIN] = {.noun = "angle"},
    [OP_ACOS] = {.noun = "angle"},
    [OP_ATAN] = {.noun = "angle"},
    [OP_ATAN2] = {.noun = "angle"},
    [OP_RADIANS] = {.noun = "angle"},
    [OP_POW] = {.noun = "power"},
    [OP_SQRT] = {.noun = "root"},
    [OP_DOT] = {.noun = "d"},
    [OP_LENGTH] = {"len", "Length"},
    [OP_DISTANCE] = {.noun = "dist"},
    [OP_CROSS] = {.noun = "perp"},
    [OP_NORMALIZE] = {"dir", "N"},
    [OP_REFLECT] = {.noun = "reflected"},
    [OP_REFRACT] = {.noun = "refracted"},
    [OP_TRANSPOSE] = {"transposed", "T"},
    [OP_INVERSE] = {"inverted", "Inverse"},
    [OP_DETERMINANT] = {.noun = "det"},
    [OP_DDX] = {"dx", "Dx"},
    [OP_DDY] = {"dy", "Dy"},
    [OP_FWIDTH] = {"width", "Width"},
    [OP_IMAGE_SIZE] = {"size", "Size"},
    [OP_ARRAY_LENGTH] = {"count", "Count"},
    [OP_BALLOT] = {.noun = "ballot"},
};

static const char *lanes_name(Context *context, const char *stem, const Expr *swizzle)
{
    char lanes[MOST_LANES + 1] = {0};
    for (uint32_t i = 0; i < swizzle->type->count; i++)
        lanes[i] = "XYZW"[swizzle->lanes[i]];
    return joined(context, stem, lanes);
}

/* A name that the value takes from one of the author's, or NULL. */
static const char *derived_name(Context *context, const Expr *value, bool is_reassigned)
{
    const Expr *read = value;
    while (read->op == OP_SWIZZLE || read->op == OP_CONVERT)
        read = read->args[0];
    if (read->op >= OP_SAMPLE && read->op <= OP_IMAGE_READ) {
        const char *stem = stem_of(context, read->args[0]);
        return stem && !is_called(read->args[0], stem) ? stem : "texel";
    }
    const char *stem = stem_of(context, results[value->op].suffix ? value->args[0] : value);
    if (!stem || results[value->op].suffix)
        return stem ? joined(context, stem, results[value->op].suffix) : NULL;
    if (value->op == OP_SWIZZLE && (is_scalar(value->type) || is_called(value, stem)))
        return lanes_name(context, stem, value);
    if (!is_called(value, stem) || read->op == OP_MEMBER)
        return stem;
    if (value->op == OP_VARIABLE)
        return is_reassigned ? joined(context, stem, "Copy") : camel_case(context, "old", stem);
    return joined(context, stem, read->op == OP_INDEX ? "Item" : "Value");
}

typedef struct Role {
    const char *by_use;
    const Expr *first_value;
    bool is_used, is_counter, is_reassigned;
} Role;

static Role *role_of(const Site *site, const Expr *expr)
{
    while (expr->op == OP_SWIZZLE || expr->op == OP_CONVERT)
        expr = expr->args[0];
    bool is_unnamed =
        expr->op == OP_VARIABLE && !is_global(expr->variable) && !expr->variable->name;
    return is_unnamed ? (Role *)site->state + expr->variable->index : NULL;
}

static void note_use(const Site *site, const Expr *operand, const char *name)
{
    Role *role = role_of(site, operand);
    if (role && !role->by_use)
        role->by_use = name;
}

static void note_argument(const Site *site, const Expr *argument, const Variable *parameter)
{
    Role *role = argument->op == OP_VARIABLE ? role_of(site, argument) : NULL;
    if (!role)
        return;
    role->is_reassigned |= parameter->direction != PASS_IN;
    if (!parameter->is_temporary && !(role->first_value && role->first_value->op == OP_VARIABLE))
        note_use(site, argument, parameter->name);
}

static void note_operands(Site *site, Expr *expr)
{
    if (expr->op == OP_VARIABLE && role_of(site, expr)) {
        role_of(site, expr)->is_used = true;
    } else if (expr->op == OP_INDEX) {
        note_use(site, expr->args[1], "index");
    } else if (is_image_op(expr->op) && image_operand(expr, IMAGE_COORDINATE)) {
        const Expr *coordinate = image_operand(expr, IMAGE_COORDINATE);
        bool is_uv = coordinate->type == vector_type(FLOAT_TYPE, 2);
        while (coordinate->op == OP_ADD || coordinate->op == OP_SUBTRACT)
            coordinate = coordinate->args[0];
        note_use(site, coordinate, is_uv ? "uv" : "coord");
    } else if (expr->op == OP_CALL) {
        FOR_EACH (Variable, parameter, expr->callee->parameters)
            note_argument(site, expr->args[parameter_at], parameter);
    }
}

/* The `y` of `x = x + y`, or NULL. */
static const Expr *amount_added(const Stmt *stmt)
{
    const Expr *value = stmt->value;
    if (stmt->compound)
        return stmt->compound == OP_ADD ? value : NULL;
    return value->op == OP_ADD && same_expr(value->args[0], stmt->target) ? value->args[1] : NULL;
}

static void note_store(Site *site, const Stmt *stmt)
{
    const Expr *value = stmt->value->op == OP_CONSTRUCT ? stmt->value->args[0] : stmt->value;
    const Variable *root = root_variable(stmt->target);
    if (role_of(site, value) && root && root->storage == STORAGE_OUTPUT &&
        value->type->count + 1 >= stmt->value->type->count) {
        const char *stem = stem_of(site->program->context, stmt->target);
        note_use(site, value, stem && !is_called(stmt->target, stem) ? stem : "result");
    }
    Role *role = stmt->target->op == OP_VARIABLE ? role_of(site, stmt->target) : NULL;
    if (!role)
        return;
    const Stmt *owner = parent_stmt(stmt);
    const Expr *amount = amount_added(stmt);
    role->is_counter |= owner && owner->kind == STMT_LOOP && stmt->block == owner->other &&
                        !stmt->previous && is_integer(stmt->target->type);
    if (amount && !role->by_use && role->first_value && is_literal(role->first_value))
        role->by_use = is_integer(amount->type) && amount->op == OP_CONSTANT ? "count" : "total";
    role->is_reassigned |= role->first_value != NULL;
    if (!role->first_value)
        role->first_value = stmt->value;
}

static void note_stmt(Site *site, Stmt *stmt)
{
    visit_operands(site, stmt, note_operands);
    if (stmt->kind == STMT_RETURN && stmt->value && stmt->value->op == OP_VARIABLE)
        note_use(site, stmt->value, "result");
    else if (stmt->target && stmt->value)
        note_store(site, stmt);
}

static const char *choose_name(Context *context, const Variable *local, const Role *role)
{
    const Expr *value = role->first_value;
    if (role->is_counter)
        return "i";
    const char *name = value ? derived_name(context, value, role->is_reassigned) : NULL;
    if (name && !(role->is_reassigned && role->by_use))
        return name;
    if (role->by_use)
        return role->by_use;
    if (value && results[value->op].noun && !role->is_reassigned &&
        local->type->kind <= TYPE_VECTOR)
        return results[value->op].noun;
    if (local->type->kind == TYPE_STRUCT && local->type->record->name)
        return without_affix(context, trimmed_name(context, local->type->record->name));
    return type_role(local->type);
}

void suggest_local_names(Program *program, Function *function, bool with_parameters)
{
    Role *roles = SCRATCH_ARRAY(program->context, Role, function->locals.count);
    visit_block_stmts(&(Site){.program = program, .state = roles}, function->body, note_stmt);
    FOR_EACH (Variable, local, function->locals) {
        const Role *role = &roles[local->index];
        if (local->name || !(local->storage == STORAGE_LOCAL ? role->is_used : with_parameters))
            continue;
        local->name = choose_name(program->context, local, role);
        local->is_temporary = true;
    }
}

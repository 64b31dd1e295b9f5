#include "lower/fixed_lengths.h"

#include "tree/walk.h"

typedef struct Fixer {
    uint32_t mark; /* of the structs that have been seen, and of the constants to fix */
    bool only_nested;
} Fixer;

static void mark_lengths(const Fixer *fixer, const Type *type)
{
    bool is_nested = type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        if (type->length && (is_nested || !fixer->only_nested))
            type->length->mark = fixer->mark;
    if (type->kind != TYPE_STRUCT || type->record->mark == fixer->mark)
        return;
    type->record->mark = fixer->mark;
    for (uint32_t i = 0; i < type->count; i++)
        mark_lengths(fixer, part_type(type, i));
}

static void mark_operand(Site *site, Expr *expr)
{
    if (expr->op == OP_VARIABLE)
        expr->variable->mark = ((const Fixer *)site->state)->mark;
}

void fix_lengths(Program *program, bool only_nested)
{
    Fixer fixer = {new_mark(program), only_nested};
    FOR_EACH (Variable, global, program->globals)
        mark_lengths(&fixer, global->type);
    FOR_EACH (Function, function, program->functions)
        FOR_EACH (Variable, local, function->locals)
            mark_lengths(&fixer, local->type);
    for (uint32_t i = program->globals.count; i-- > 0;) {
        Variable *constant = program->globals.items[i];
        if (constant->mark != fixer.mark)
            continue;
        constant->storage = STORAGE_CONSTANT;
        visit_expr(&(Site){.program = program, .state = &fixer}, constant->initializer,
                   mark_operand);
    }
}

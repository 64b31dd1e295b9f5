/* Constants at program scope. A specialization constant is a function constant, unless an array's
 * length depends on it: then it is a macro. Either is named by adding an underscore. */
#include "emit/msl/metal.h"

enum { FUNCTION_CONSTANTS = 1 << 16 };

typedef struct Lengths {
    uint32_t mark;
    const Variable *owner;
} Lengths;

static void mark_lengths(const Type *type, uint32_t mark)
{
    for (; type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER; type = type->element)
        if (type->kind == TYPE_ARRAY && type->length)
            type->length->mark = mark;
}

static void mark_operand(Site *site, Expr *expr)
{
    const Lengths *lengths = site->state;
    if (expr->op == OP_VARIABLE)
        expr->variable->mark = lengths->mark;
    if (!is_scalar(expr->type) ||
        (expr->op == OP_INTRINSIC && !is_constexpr_pattern(expr->pattern)))
        REFUSE(site->program, lengths->owner->place,
               "Metal cannot compute this array length as it compiles; fix it with --spec");
}

/* Marks the constants that must be known when the source is compiled. */
static uint32_t mark_length_constants(Program *program, const Types *structs)
{
    Lengths lengths = {.mark = new_mark(program)};
    FOR_EACH (const Type, type, *structs)
        for (uint32_t i = 0; i < type->count; i++)
            mark_lengths(part_type(type, i), lengths.mark);
    FOR_EACH (const Variable, global, program->globals)
        mark_lengths(global->type, lengths.mark);
    FOR_EACH (const Function, function, program->functions) {
        mark_lengths(function->result, lengths.mark);
        FOR_EACH (const Variable, local, function->locals)
            mark_lengths(local->type, lengths.mark);
    }
    Site site = {.program = program, .state = &lengths};
    for (uint32_t i = program->globals.count; i-- > 0;) {
        lengths.owner = program->globals.items[i];
        if (lengths.owner->mark == lengths.mark)
            visit_expr(&site, lengths.owner->initializer, mark_operand);
    }
    return lengths.mark;
}

static uint32_t id_of(const Variable *constant)
{
    return decoration_or(constant->decorations, SpvDecorationSpecId, 0);
}

/* The first constant of each id. Those that share an id share its value, and so its form. */
static Variable **first_by_id(Program *program, uint32_t length_mark)
{
    uint32_t count = 0;
    FOR_EACH (const Variable, global, program->globals) {
        if (global->storage != STORAGE_SPEC_CONSTANT)
            continue;
        if (id_of(global) >= FUNCTION_CONSTANTS)
            REFUSE(program, global->place, "Metal's function constants have ids below 65536");
        count = id_of(global) >= count ? id_of(global) + 1 : count;
    }
    Variable **firsts = NEW_ARRAY(program->context, Variable *, count);
    FOR_EACH (Variable, global, program->globals) {
        if (global->storage != STORAGE_SPEC_CONSTANT)
            continue;
        const Variable *first = firsts[id_of(global)];
        if (!first)
            firsts[id_of(global)] = global;
        else if (first->type != global->type || first->mark == length_mark ||
                 global->mark == length_mark)
            REFUSE(program, global->place,
                   "specialization constants with one id must have one type, and size no array");
    }
    return firsts;
}

static void start_constant(Printer *printer, const Variable *constant, const char *suffix)
{
    begin_line(printer);
    print(printer, "constant ");
    print_metal_type(printer, constant->type);
    print_name_after_type(printer, constant->emitted);
    print(printer, suffix);
}

static void print_macro_constant(Printer *printer, const Variable *constant)
{
    const char *macro = arena_format(printer->program->context, "%s_", constant->emitted);
    constant->binding->macro = macro;
    text_format(&printer->text, "#ifndef %s\n#define %s ", macro, macro);
    print_expr(printer, constant->initializer);
    print(printer, "\n#endif\n");
    start_constant(printer, constant, " = ");
    print(printer, macro);
    end_statement(printer);
}

static void print_function_constant(Printer *printer, const Variable *constant,
                                    const Variable *first)
{
    if (constant == first) {
        start_constant(printer, constant, "_");
        print_numbered_attribute(printer, "function_constant", id_of(constant));
        end_statement(printer);
    }
    start_constant(printer, constant, " = is_function_constant_defined(");
    print(printer, first->emitted);
    print(printer, "_) ? ");
    print(printer, first->emitted);
    print(printer, "_ : ");
    print_expr(printer, constant->initializer);
    end_statement(printer);
}

Constants sort_out_constants(Program *program, const Types *structs)
{
    FOR_EACH (const Variable, global, program->globals) {
        if (global->storage == STORAGE_SPEC_CONSTANT) {
            uint32_t mark = mark_length_constants(program, structs);
            return (Constants){mark, first_by_id(program, mark)};
        }
    }
    return (Constants){.length_mark = new_mark(program)};
}

void print_constants(Printer *printer, const Constants *constants, bool lengths)
{
    separate(printer);
    FOR_EACH (const Variable, global, printer->program->globals) {
        if (global->storage > STORAGE_SPEC_CONSTANT ||
            (global->mark == constants->length_mark) != lengths)
            continue;
        printer->program->place = global->place;
        if (global->storage == STORAGE_CONSTANT) {
            begin_line(printer);
            print_definition(printer, global, "constant ");
            end_statement(printer);
        } else if (lengths) {
            print_macro_constant(printer, global);
        } else {
            print_function_constant(printer, global, constants->first_by_id[id_of(global)]);
        }
    }
}

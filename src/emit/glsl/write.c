/* The passes that lead to GLSL, in their order, and the layout of the source. */
#include "emit/glsl/glsl.h"
#include "emit/glsl/writer.h"
#include "lower/precision.h"
#include "tree/pass.h"

/* In Vulkan a slot is a binding within its set. */
static void assign_bindings(Program *program)
{
    FOR_EACH (Variable, global, program->globals) {
        if (global->storage < STORAGE_UNIFORM || global->storage > STORAGE_STORAGE_BUFFER)
            continue;
        uint32_t set = decoration_or(global->decorations, SpvDecorationDescriptorSet, 0);
        uint32_t binding = decoration_or(global->decorations, SpvDecorationBinding, 0);
        const BindingOption *option = find_binding_option(program->options, set, binding);
        global->binding->slot = option ? option->slot : binding;
    }
}

static void lower(Program *program, Glsl *glsl)
{
    RUN(lower_globals, program, glsl);
    RUN(lower_builtins, program, glsl);
    RUN(assign_bindings, program);
    RUN(split_block_values, program, is_block); /* before padding adds members */
    RUN(lower_buffers, program, glsl);
    RUN(keep_precision, program); /* these two read operations that the next respells */
    RUN(declare_precise, program);
    RUN(lower_operations, program, glsl);
    RUN(supply_functions, program, glsl);
    RUN(lower_control_flow, program, true);
}

static void print_preamble(Printer *printer)
{
    const Glsl *glsl = glsl_of(printer);
    print(printer, "#version ");
    print_unsigned(printer, glsl->target->version);
    print(printer, glsl->is_es && !glsl->is_es2 ? " es\n" : "\n");
    print_extensions(printer);
    if (glsl->is_vulkan && printer->program->has_vulkan_memory_model)
        print(printer, "#pragma use_vulkan_memory_model\n");
    if (glsl->is_es)
        print(printer, "\nprecision highp float;\nprecision highp int;\n");
    FOR_EACH (const char, type, glsl->opaque_types) {
        print(printer, "precision highp ");
        print(printer, type);
        print(printer, ";\n");
    }
    print_char(printer, '\n');
}

/* The preamble goes in front once the rest has shown what it needs. */
static const char *print_source(Glsl *glsl)
{
    Program *program = glsl->program;
    Printer printer = new_printer(program, &glsl_dialect, glsl);
    print_globals(&printer);
    print_helpers(&printer);
    FOR_EACH (Function, function, program->functions)
        print_function(&printer, function);
    refuse_missing_features(glsl);

    Text body = printer.text;
    printer.text = (Text){.context = program->context};
    text_reserve(&printer.text, body.length + 256);
    print_preamble(&printer);
    text_bytes(&printer.text, body.bytes, body.length);
    return text_string(&printer.text);
}

const char *write_glsl(Program *program, const Target *target)
{
    Glsl glsl = {.program = program,
                 .target = target,
                 .is_vulkan = target->language == LANGUAGE_VULKAN_GLSL,
                 .is_es = target->language == LANGUAGE_ESSL,
                 .is_es2 = target->version == 100};
    if (!glsl.is_vulkan)
        REFUSE(program, NO_PLACE, "the target %s is not supported yet", target->name);
    require_stage(&glsl);
    if (glsl.is_vulkan && program->has_vulkan_memory_model)
        require(&glsl, FEATURE_SCOPES, NO_PLACE);
    program->entry->emitted = "main";
    lower(program, &glsl);
    RUN(finish_program, program, &glsl_finish_rules);
    return print_source(&glsl);
}

/* Names for what has none, from the part that it plays. They depend on no id, so that a small
 * change to a module makes a small change to its source. */
#include "base/text.h"
#include "emit/finisher.h"

static const char *joined(Context *context, const char *first, const char *second)
{
    Text text = {.context = context};
    text_add(&text, first);
    text_add(&text, second);
    return text_string(&text);
}

static const char *numbered(Context *context, const char *stem, uint32_t number)
{
    Text text = {.context = context};
    text_add(&text, stem);
    text_unsigned(&text, number);
    return text_string(&text);
}

static const char *type_role(const Type *type)
{
    static const char *const roles[] = {
        [TYPE_BOOL] = "flag",
        [TYPE_INT] = "n",
        [TYPE_UINT] = "n",
        [TYPE_FLOAT] = "x",
        [TYPE_VECTOR] = "v",
        [TYPE_MATRIX] = "m",
        [TYPE_ARRAY] = "values",
        [TYPE_STRUCT] = "data",
        [TYPE_POINTER] = "pointer",
        [TYPE_NAMED] = "value",
        [TYPE_IMAGE] = "tex",
        [TYPE_SAMPLER] = "smp",
        [TYPE_SAMPLED_IMAGE] = "tex",
        [TYPE_ACCELERATION_STRUCTURE] = "scene",
        [TYPE_RAY_QUERY] = "query",
        [TYPE_VOID] = "value",
    };
    return type->kind == TYPE_IMAGE && type->image.is_storage ? "img" : roles[type->kind];
}

const char *suggest_global_name(Context *context, const Variable *global)
{
    static const char *const stems[] = {
        [STORAGE_CONSTANT] = "table",
        [STORAGE_SPEC_CONSTANT] = "spec",
        [STORAGE_PRIVATE] = "state",
        [STORAGE_WORKGROUP] = "groupData",
        [STORAGE_TASK_PAYLOAD] = "payload",
        [STORAGE_HIT_ATTRIBUTE] = "attributes",
        [STORAGE_RAY_PAYLOAD] = "payload",
        [STORAGE_INCOMING_RAY_PAYLOAD] = "payloadIn",
        [STORAGE_CALLABLE_DATA] = "callData",
        [STORAGE_INCOMING_CALLABLE_DATA] = "callDataIn",
        [STORAGE_INPUT] = "in",
        [STORAGE_OUTPUT] = "out",
        [STORAGE_UNIFORM] = "uniform",
        [STORAGE_UNIFORM_BUFFER] = "ubo",
        [STORAGE_STORAGE_BUFFER] = "buffer",
        [STORAGE_SHADER_RECORD] = "record",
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
    return is_stage_io(global) ? joined(context, stem, "Data") : stem;
}

const char *suggest_block_name(Context *context, const Variable *global)
{
    const char *name = global->emitted && *global->emitted ? global->emitted
                                                           : suggest_global_name(context, global);
    char *block = (char *)joined(context, name, "Block");
    if (*block >= 'a' && *block <= 'z')
        *block += 'A' - 'a';
    return block;
}

const char *suggest_member_name(Context *context, const Type *type, uint32_t index)
{
    if (is_unsized(part_type(type, index)))
        return "items";
    return type->count == 1 ? "value" : numbered(context, "field", index);
}

static void suggest(Site *site, Stmt *stmt)
{
    Variable *local = stmt->kind == STMT_DECLARE ? stmt->target->variable : NULL;
    if (!local || local->name)
        return;
    const Stmt *loop = parent_stmt(stmt);
    (void)site;
    local->is_temporary = true;
    local->name =
        loop && loop->form == LOOP_FOR && stmt->block == loop->init ? "i" : type_role(local->type);
}

void suggest_local_names(Program *program, Function *function)
{
    FOR_EACH (Variable, parameter, function->parameters) {
        if (!parameter->name) {
            parameter->name = type_role(parameter->type);
            parameter->is_temporary = true;
        }
    }
    visit_block_stmts(&(Site){.program = program}, function->body, suggest);
}

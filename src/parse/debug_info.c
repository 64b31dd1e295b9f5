/* Debug information changes no result, so whatever is amiss in it is passed over. */
#include "parse/debug_info.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define DEBUG(name) NonSemanticShaderDebugInfo100Debug##name

enum { DEEPEST_NAMED_TYPE = 32 };

/* Where the operands stand, in words. */
enum {
    SET = 3,
    OPCODE = 4,
    FIRST = 5,
    SECOND = 6,
    FIRST_INDEX = 8,      /* of a DebugDeclare or DebugValue that is about a part */
    GLOBAL_VARIABLE = 12, /* of a DebugGlobalVariable */
    FIRST_MEMBER = 14,    /* of a DebugTypeComposite */
};

static uint32_t word_or_zero(const Module *module, Place place, uint32_t index)
{
    return place && index < length_at(module, place) ? module->words[place + index] : 0;
}

/* NULL unless that word is the id of something defined. */
static Id *id_at(const Module *module, Place place, uint32_t index)
{
    uint32_t number = word_or_zero(module, place, index);
    Id *id = number && number < module->bound ? find_id(module, number, place) : NULL;
    return id && id->place ? id : NULL;
}

static Place definition_at(const Module *module, Place place, uint32_t index)
{
    const Id *id = id_at(module, place, index);
    return id ? id->place : NO_PLACE;
}

static bool has_opcode(const Module *module, Place place, uint32_t opcode)
{
    return place && opcode_at(module, place) == opcode;
}

static uint32_t debug_opcode(const Module *module, Place place)
{
    bool is_extended = has_opcode(module, place, SpvOpExtInst) ||
                       has_opcode(module, place, NewOpExtInstWithForwardRefsKHR);
    return is_extended && module->debug_set && word_or_zero(module, place, SET) == module->debug_set
               ? word_or_zero(module, place, OPCODE)
               : DEBUG(InfoNone);
}

/* NULL for an empty string too. */
static const char *text_at(const Module *module, Place place, uint32_t index)
{
    Place string = definition_at(module, place, index);
    const char *text = has_opcode(module, string, SpvOpString) ? string_at(module, string, 2) : "";
    return *text ? text : NULL;
}

/* Returns whether the id had no name before, and has one now. */
static bool give_name(Module *module, Id *id, const char *name)
{
    if (!id || !name || name_of(id))
        return false;
    if (!id->notes)
        id->notes = NEW(module->context, Notes);
    id->notes->name = name;
    return true;
}

static void name_type(Module *module, Id *type, Place debug, uint32_t depth);

static void name_members(Module *module, Id *type, Place debug, uint32_t depth)
{
    uint32_t count = length_at(module, type->place) - 2;
    if (length_at(module, debug) != FIRST_MEMBER + count)
        return;
    for (uint32_t i = 0; i < count; i++) {
        Place member = definition_at(module, debug, FIRST_MEMBER + i);
        if (debug_opcode(module, member) != DEBUG(TypeMember) || !text_at(module, member, FIRST))
            continue;
        MemberNote *note = NEW(module->context, MemberNote);
        *note = (MemberNote){type->notes->members, text_at(module, member, FIRST), .member = i};
        type->notes->members = note;
        name_type(module, id_at(module, type->place, 2 + i), definition_at(module, member, SECOND),
                  depth + 1);
    }
}

/* Debug types are tied to the module's only through what has them, so the two are walked in step.
 */
static void name_type(Module *module, Id *type, Place debug, uint32_t depth)
{
    if (!type || depth > DEEPEST_NAMED_TYPE)
        return;
    uint32_t opcode = opcode_at(module, type->place), kind = debug_opcode(module, debug);
    if (kind == DEBUG(TypeArray) || kind == DEBUG(TypePointer) || kind == DEBUG(TypeQualifier))
        name_type(module, type, definition_at(module, debug, FIRST), depth + 1);
    else if (opcode == SpvOpTypePointer)
        name_type(module, id_at(module, type->place, 3), debug, depth + 1);
    else if (opcode == SpvOpTypeArray || opcode == SpvOpTypeRuntimeArray)
        name_type(module, id_at(module, type->place, 2), debug, depth + 1);
    else if (opcode == SpvOpTypeStruct && kind == DEBUG(TypeComposite) &&
             give_name(module, type, text_at(module, debug, FIRST)))
        name_members(module, type, debug, depth);
}

static void name_variable(Module *module, Id *variable, Place debug)
{
    if (!variable || variable->is_type)
        return;
    give_name(module, variable, text_at(module, debug, FIRST));
    name_type(module, id_at(module, variable->place, 1), definition_at(module, debug, SECOND), 0);
}

static void name_local(Module *module, Place place)
{
    Id *local = id_at(module, place, SECOND);
    Place debug = definition_at(module, place, FIRST);
    if (local && local->place > module->functions.items[0].start &&
        length_at(module, place) <= FIRST_INDEX &&
        debug_opcode(module, debug) == DEBUG(LocalVariable))
        name_variable(module, local, debug);
}

void read_debug_names(Module *module)
{
    if (!module->functions.count)
        return;
    for (Place place = HEADER_WORDS; place < module->source->count;
         place += length_at(module, place)) {
        uint32_t opcode = debug_opcode(module, place);
        Id *global = opcode == DEBUG(GlobalVariable) ? id_at(module, place, GLOBAL_VARIABLE) : NULL;
        if (global && opcode_at(module, global->place) == SpvOpVariable)
            name_variable(module, global, place);
        else if (opcode == DEBUG(Declare) || opcode == DEBUG(Value))
            name_local(module, place);
        else if (opcode == DEBUG(FunctionDefinition))
            give_name(module, id_at(module, place, SECOND),
                      text_at(module, definition_at(module, place, FIRST), FIRST));
    }
}

void follow_source_line(const Module *module, Place place, const char **file, uint32_t *line)
{
    uint32_t opcode = opcode_at(module, place), debug = debug_opcode(module, place);
    if (opcode == SpvOpLine) {
        *file = text_at(module, place, 1);
        *line = word_or_zero(module, place, 2);
    } else if (debug == DEBUG(Line)) {
        *file = text_at(module, definition_at(module, place, FIRST), FIRST);
        *line = word_or_zero(module, definition_at(module, place, SECOND), 3);
    } else if (opcode == SpvOpNoLine || opcode == SpvOpLabel || debug == DEBUG(NoLine)) {
        *line = 0;
    }
}

/* Gives everything a legal identifier, as near to its name as is free where it is declared. */
#include "base/name.h"
#include "base/text.h"
#include "emit/finisher.h"
#include "emit/identifier.h"
#include "refine/refine.h"
#include "refine/roles.h"

typedef enum Holder {
    HELD_BY_NONE,
    HELD_BY_BUILTIN,
    HELD_BY_GLOBAL, /* a variable or function, which a local may hide where it is not used */
    HELD_BY_LOCAL,
    HELD_BY_TYPE,
    HELD_BY_TARGET,
} Holder;

typedef struct Name {
    const char *text;
    uint32_t hash;
    uint32_t last_suffix; /* all up to it have been tried */
    /* Marks of the function or struct being named. */
    uint32_t wanted_in, used_in, member_of;
    uint8_t holder;
    bool is_keyword;
} Name;

/* How to give a name back at the end of its scope. */
typedef struct Loan {
    Name *name, *stem;
    uint32_t last_suffix;
    uint8_t holder;
} Loan;

typedef struct Namer {
    Program *program;
    Context *context;
    const FinishRules *rules;
    Name **table;
    uint32_t capacity, count;
    ARRAY(Loan) loans;
    Function *function;
    uint32_t mark;
    bool ports_clash;
    bool knows_uses; /* of globals, in the function */
} Namer;

/* ---- The table ---- */

static Name **find_slot(const Namer *namer, const char *text, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        Name **slot = &namer->table[at & (namer->capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && strcmp((*slot)->text, text) == 0))
            return slot;
    }
}

static void grow_table(Namer *namer)
{
    Name **old = namer->table;
    uint32_t old_capacity = namer->capacity;
    namer->capacity = old_capacity ? 4 * old_capacity : 64;
    namer->table = NEW_ARRAY(namer->context, Name *, namer->capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *find_slot(namer, old[i]->text, old[i]->hash) = old[i];
}

static Name **slot_of(Namer *namer, const char *text, uint32_t *hash)
{
    if (2 * namer->count >= namer->capacity)
        grow_table(namer);
    uint32_t sum = 2166136261U;
    for (const char *c = text; *c; c++)
        sum = (sum ^ (unsigned char)*c) * 16777619U;
    *hash = sum ^ sum >> 15;
    return find_slot(namer, text, *hash);
}

static Name *add_name(Namer *namer, Name **slot, const char *text, uint32_t hash)
{
    *slot = arena_take(namer->context, sizeof **slot);
    **slot = (Name){.text = text, .hash = hash};
    namer->count++;
    return *slot;
}

static Name *look_up(Namer *namer, const char *text)
{
    uint32_t hash = 0;
    Name **slot = slot_of(namer, text, &hash);
    if (*slot)
        return *slot;
    const FinishRules *rules = namer->rules;
    Name *name = add_name(namer, slot, text, hash);
    name->is_keyword =
        is_listed(&rules->keywords, text) || (rules->is_reserved && rules->is_reserved(text));
    if (!name->is_keyword && is_listed(&rules->builtins, text))
        name->holder = HELD_BY_BUILTIN;
    return name;
}

static Name *with_suffix(Namer *namer, const Name *stem, uint32_t suffix)
{
    return look_up(namer, numbered(namer->context, stem->text, suffix));
}

static Name *look_up_legal(Namer *namer, const char *name, const char *fallback)
{
    const char *legal = name ? legal_identifier(namer->context, name) : NULL;
    return look_up(namer, legal ? legal : fallback);
}

/* ---- Globals, types and functions ---- */

static void hold_fixed(Namer *namer, const char *text)
{
    uint32_t hash = 0;
    /* No legal identifier starts so. */
    if (!text || strncmp(text, "gl_", 3) == 0)
        return;
    Name **slot = slot_of(namer, text, &hash);
    (*slot ? *slot : add_name(namer, slot, text, hash))->holder = HELD_BY_TARGET;
}

static const char *claim(Namer *namer, const char *wanted, const char *fallback, Holder holder)
{
    Name *stem =
        look_up_legal(namer, wanted ? trimmed_name(namer->context, wanted) : NULL, fallback);
    Name *name = stem;
    while (name->holder || name->is_keyword)
        name = with_suffix(namer, stem, ++stem->last_suffix + 1);
    name->holder = (uint8_t)holder;
    return name->text;
}

static void name_members(Namer *namer, const Type *type)
{
    Member *members = type->record->members;
    uint32_t mark = new_mark(namer->program);
    for (uint32_t i = 0; i < type->count; i++)
        if (members[i].emitted)
            look_up(namer, members[i].emitted)->member_of = mark;
    for (uint32_t i = 0, suffix = 1; i < type->count; i++) {
        if (members[i].emitted)
            continue;
        const char *wanted = members[i].name && *members[i].name
                                 ? trimmed_name(namer->context, members[i].name)
                                 : suggest_member_name(namer->context, type, i);
        Name *stem = look_up_legal(namer, wanted, "member");
        Name *name = stem;
        while (name->is_keyword || name->member_of == mark || name->holder == HELD_BY_TYPE)
            name = with_suffix(namer, stem, name == stem && stem->member_of != mark ? 2 : ++suffix);
        name->member_of = mark;
        members[i].emitted = name->text;
    }
}

static bool has_global_members(const Variable *global)
{
    return global->is_anonymous && global->type->kind == TYPE_STRUCT;
}

static const char *visible_name(const Namer *namer, const Variable *global, const char *name)
{
    if (!namer->rules->visible_name)
        return name;
    name = legal_identifier(namer->context, trimmed_name(namer->context, name));
    return namer->rules->visible_name(namer->program, global, name ? name : "global");
}

/* One that is named after an HLSL semantic or a member of the entry point's result. */
static bool is_hlsl_port(const Variable *global, Storage storage)
{
    return global->storage == storage && !global->emitted && global->name &&
           strchr(global->name, '.');
}

static bool do_ports_clash(Namer *namer)
{
    uint32_t mark = new_mark(namer->program);
    FOR_EACH (const Variable, input, namer->program->globals)
        if (is_hlsl_port(input, STORAGE_INPUT))
            look_up(namer, trimmed_name(namer->context, input->name))->wanted_in = mark;
    FOR_EACH (const Variable, output, namer->program->globals)
        if (is_hlsl_port(output, STORAGE_OUTPUT) &&
            look_up(namer, trimmed_name(namer->context, output->name))->wanted_in == mark)
            return true;
    return false;
}

/* HLSL may give an input and an output one name. Then every output is marked, not just that one. */
static const char *port_name(Namer *namer, const Variable *port, const char *wanted)
{
    wanted = trimmed_name(namer->context, wanted);
    if (!(namer->ports_clash && is_hlsl_port(port, STORAGE_OUTPUT)) &&
        look_up_legal(namer, wanted, "port")->holder != HELD_BY_GLOBAL)
        return wanted;
    return camel_case(namer->context, port->storage == STORAGE_INPUT ? "in" : "out", wanted);
}

static void name_global(Namer *namer, Variable *global)
{
    if (!has_global_members(global)) {
        Holder holder = global->storage <= STORAGE_SPEC_CONSTANT ? HELD_BY_TARGET : HELD_BY_GLOBAL;
        const char *wanted = global->name && *global->name
                                 ? global->name
                                 : suggest_global_name(namer->context, global);
        if (global->storage == STORAGE_UNIFORM || global->storage == STORAGE_INPUT)
            wanted = visible_name(namer, global, wanted);
        if (!global->emitted && is_stage_io(global))
            wanted = port_name(namer, global, wanted);
        if (!global->emitted)
            global->emitted = claim(namer, wanted, "global", holder);
        return;
    }
    for (uint32_t i = 0; i < global->type->count; i++) {
        Member *member = &global->type->record->members[i];
        const char *wanted = member->name && *member->name
                                 ? member->name
                                 : suggest_member_name(namer->context, global->type, i);
        if (is_only_wrapper(global) && global->name)
            wanted = global->name;
        if (!member->emitted)
            member->emitted = claim(namer, wanted, "member", HELD_BY_GLOBAL);
    }
    if (!global->emitted)
        global->emitted = "";
}

static void hold_fixed_names(Namer *namer)
{
    const Program *program = namer->program;
    for (uint32_t i = 0; i < program->helpers.count; i++)
        hold_fixed(namer, program->helpers.items[i].name);
    FOR_EACH (const Type, type, program->structs)
        hold_fixed(namer, type->record->emitted);
    FOR_EACH (Function, function, program->functions) {
        hold_fixed(namer, function->emitted);
        FOR_EACH (Variable, local, function->locals)
            if (local->emitted)
                hold_fixed(namer, local->emitted);
    }
    FOR_EACH (Variable, global, program->globals) {
        hold_fixed(namer, global->emitted);
        if (global->emitted && global->storage == STORAGE_SPEC_CONSTANT) /* it may be a macro */
            look_up(namer, global->emitted)->is_keyword = true;
        hold_fixed(namer, global->binding->block_name);
        for (uint32_t i = 0; has_global_members(global) && i < global->type->count; i++)
            hold_fixed(namer, global->type->record->members[i].emitted);
    }
}

static void name_block(Namer *namer, Variable *global)
{
    const char *wanted = without_arrays(global->type)->record->name;
    /* DXC gives a buffer and its type one name. */
    if (!wanted || !*wanted ||
        (global->emitted && strcmp(trimmed_name(namer->context, wanted), global->emitted) == 0))
        wanted = suggest_block_name(namer->context, global);
    global->binding->block_name =
        claim(namer, visible_name(namer, global, wanted), "Block", HELD_BY_TARGET);
}

/* What the host sees has the first pick. */
static void name_declarations(Namer *namer)
{
    const Program *program = namer->program;
    namer->ports_clash = do_ports_clash(namer);
    FOR_EACH (Variable, global, program->globals)
        if (global->storage >= STORAGE_INPUT)
            name_global(namer, global);
    FOR_EACH (const Type, type, program->structs)
        if (!type->record->emitted)
            type->record->emitted = claim(namer, type->record->name, "Struct", HELD_BY_TYPE);
    FOR_EACH (Variable, global, program->globals) {
        if (global->storage < STORAGE_INPUT)
            name_global(namer, global);
        if (!is_interface_block(global))
            continue;
        if (!global->binding->block_name)
            name_block(namer, global);
        if (!global->is_anonymous)
            name_members(namer, without_arrays(global->type));
    }
    FOR_EACH (const Type, type, program->structs)
        name_members(namer, type);
    FOR_EACH (Function, function, program->functions)
        if (!function->emitted)
            function->emitted = claim(namer, function->name, "func", HELD_BY_GLOBAL);
}

/* ---- Locals ---- */

/* Built-in functions that authors name locals after. No other operation is spelt with them. */
static const struct {
    const char *name;
    Op op;
} nouns[] = {
    {"cross", OP_CROSS},     {"degrees", OP_DEGREES}, {"distance", OP_DISTANCE},
    {"inverse", OP_INVERSE}, {"length", OP_LENGTH},   {"radians", OP_RADIANS},
    {"reflect", OP_REFLECT}, {"refract", OP_REFRACT}, {"step", OP_STEP},
};

static bool is_noun(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(nouns); i++)
        if (strcmp(text, nouns[i].name) == 0)
            return true;
    return false;
}

static void note_use(Site *site, Expr *expr)
{
    Namer *namer = site->state;
    for (size_t i = 0; expr->count && i < COUNT_OF(nouns); i++)
        if (expr->op == nouns[i].op ||
            (expr->op == OP_INTRINSIC && strstr(expr->pattern, nouns[i].name)))
            look_up(namer, nouns[i].name)->used_in = namer->mark;
    const char *text = NULL;
    if (expr->op == OP_VARIABLE && is_global(expr->variable))
        text = expr->variable->emitted;
    else if (expr->op == OP_CALL)
        text = expr->callee->emitted;
    else if (expr->op == OP_MEMBER && expr->args[0]->op == OP_VARIABLE &&
             expr->args[0]->variable->is_anonymous)
        text = accessed_member(expr)->emitted;
    if (text)
        look_up(namer, text)->used_in = namer->mark;
}

static void note_uses(Namer *namer)
{
    visit_block_exprs(&(Site){.program = namer->program, .state = namer}, namer->function->body,
                      note_use);
    FOR_EACH (const Variable, global, namer->function->held_globals)
        if (global->emitted)
            look_up(namer, global->emitted)->used_in = namer->mark;
    namer->knows_uses = true;
}

static bool is_hidable(Namer *namer, const Name *name)
{
    if (name->holder == HELD_BY_BUILTIN && !is_noun(name->text))
        return namer->rules->may_use_builtin &&
               !namer->rules->may_use_builtin(namer->program, name->text);
    if (name->holder > HELD_BY_GLOBAL)
        return false;
    if (!namer->knows_uses)
        note_uses(namer);
    return name->used_in != namer->mark;
}

static bool is_free(const Namer *namer, const Name *name)
{
    return !name->holder && !name->is_keyword && name->wanted_in != namer->mark;
}

static Name *free_counter(Namer *namer, Name *first)
{
    static const char *const counters[] = {"j", "k", "l", "m", "n"};
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        Name *name = look_up(namer, counters[i]);
        if (is_free(namer, name))
            return name;
    }
    return first;
}

/* A name that is only suggested gives way to every name of the author's. */
static void name_local(Namer *namer, Variable *local)
{
    enum { MOST_RETRIED = 8 };
    if (local->emitted)
        return;
    if (!local->name)
        suggest_local_names(namer->program, namer->function, true);
    Name *stem = look_up_legal(namer, local->name, "value");
    Name *name = stem;
    bool is_available = local->is_temporary
                            ? is_free(namer, stem)
                            : !stem->is_keyword && (!stem->holder || is_hidable(namer, stem));
    uint32_t last_suffix = stem->last_suffix;
    if (!is_available && local->is_temporary && strcmp(stem->text, "i") == 0)
        name = free_counter(namer, stem);
    else if (stem->is_keyword) /* `output2` would seem to be the second of two */
        name = look_up(namer, joined(namer->context, stem->text, "_"));
    while (!is_available && !is_free(namer, name))
        name = with_suffix(namer, stem, ++stem->last_suffix + 1);
    /* A long run of taken names is not walked again in each scope. */
    if (stem->last_suffix - last_suffix > MOST_RETRIED)
        last_suffix = stem->last_suffix;
    PUSH(namer->context, namer->loans, ((Loan){name, stem, last_suffix, name->holder}));
    name->holder = HELD_BY_LOCAL;
    local->emitted = name->text;
}

static void close_scope(Namer *namer, uint32_t loan_count)
{
    while (namer->loans.count > loan_count) {
        const Loan *loan = &namer->loans.items[--namer->loans.count];
        loan->name->holder = loan->holder;
        loan->stem->last_suffix = loan->last_suffix;
    }
}

static void name_scope(Namer *namer, const Block *block)
{
    uint32_t outer = namer->loans.count;
    FOR_EACH_STMT (stmt, block) {
        if (stmt->kind == STMT_DECLARE)
            name_local(namer, stmt->target->variable);
        if (!stmt->body)
            continue;
        uint32_t before = namer->loans.count;
        const Stmt *start = stmt->form == LOOP_FOR ? stmt->init->first : NULL;
        if (start && start->kind == STMT_DECLARE)
            name_local(namer, start->target->variable);
        name_scope(namer, stmt->body);
        if (stmt->other)
            name_scope(namer, stmt->other);
        close_scope(namer, before);
    }
    close_scope(namer, outer);
}

static void name_locals(Namer *namer, Function *function)
{
    namer->function = function;
    namer->mark = new_mark(namer->program);
    namer->knows_uses = false;
    FOR_EACH (Variable, local, function->locals)
        if (local->name && !local->is_temporary)
            look_up(namer, local->name)->wanted_in = namer->mark;
    FOR_EACH (Variable, parameter, function->parameters)
        name_local(namer, parameter);
    name_scope(namer, function->body);
    close_scope(namer, 0);
}

void name_program(Program *program, const FinishRules *rules)
{
    Namer namer = {.program = program, .context = program->context, .rules = rules};
    hold_fixed_names(&namer);
    name_declarations(&namer);
    FOR_EACH (Function, function, program->functions)
        name_locals(&namer, function);
}

/* Memory that threads share: stores, atomics, barriers, overlaps, and runtime arrays' lengths. */
#include "emit/msl/metal.h"
#include "lower/unfold.h"
#include "tree/layout.h"

static const uint32_t RELEASES = SpvMemorySemanticsReleaseMask |
                                 SpvMemorySemanticsAcquireReleaseMask |
                                 SpvMemorySemanticsSequentiallyConsistentMask;
static const uint32_t ACQUIRES = SpvMemorySemanticsAcquireMask |
                                 SpvMemorySemanticsAcquireReleaseMask |
                                 SpvMemorySemanticsSequentiallyConsistentMask;
static const uint32_t DEVICE_CLASSES =
    SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask;
static const uint32_t ALL_CLASSES = SpvMemorySemanticsUniformMemoryMask |
                                    SpvMemorySemanticsImageMemoryMask |
                                    SpvMemorySemanticsWorkgroupMemoryMask;

const char *shared_space(const Expr *place)
{
    const Expr *base = access_base(place);
    Storage storage = base->op == OP_VARIABLE ? base->variable->storage : STORAGE_LOCAL;
    if (base->op == OP_DEREFERENCE || storage == STORAGE_STORAGE_BUFFER)
        return "device";
    return storage == STORAGE_WORKGROUP ? "threadgroup" : NULL;
}

void note_store(Expr *place)
{
    Variable *root = root_variable(place);
    if (root && root->storage == STORAGE_STORAGE_BUFFER)
        root->direction = PASS_INOUT;
    place->flags |= EXPR_IS_ADDRESSED;
}

void lower_volatile_load(Site *site, Expr *place)
{
    Program *program = site->program;
    const char *space = shared_space(place);
    if (!space)
        return;
    if (is_aggregate(place->type) || place->type->kind == TYPE_MATRIX)
        REFUSE(program, place->place, "Metal can load only scalars and vectors as volatile");
    place->flags |= EXPR_IS_ADDRESSED;
    const char *pattern =
        place->type->kind == TYPE_POINTER ? "*($t volatile %s *)&$0" : "$t(*(volatile %s $t *)&$0)";
    *place = *expr_intrinsic(program, arena_format(program->context, pattern, space), place->type,
                             move_expr(program, place), NULL);
    place->effects = EFFECT_ORDERED;
}

/* ---- Starting values ---- */

bool is_coherent(const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    const Decoration *list = variable->decorations;
    for (uint32_t i = 0;; list = type->record->members[i++].decorations) {
        if (has_decoration(list, SpvDecorationCoherent) ||
            has_decoration(list, SpvDecorationVolatile))
            return true;
        if (type->kind != TYPE_STRUCT || i == type->count)
            return false;
    }
}

static Stmt *new_barrier(Program *program, Op op, Sync sync)
{
    Expr *barrier = new_expr(program, op, VOID_TYPE, 0);
    barrier->sync = sync;
    return new_stmt(program, STMT_EVALUATE, barrier);
}

/* The `if` in which one thread fills the threadgroup's memory, while the others wait. */
static Stmt *add_first_thread_block(Metal *metal)
{
    Program *program = metal->program;
    Sync sync = {SpvMemorySemanticsWorkgroupMemoryMask, SpvScopeWorkgroup, SpvScopeWorkgroup};
    prepend(program->entry->body, new_barrier(program, OP_CONTROL_BARRIER, sync));
    Expr *index = read_builtin(metal, SpvBuiltInLocalInvocationIndex);
    Expr *is_first = expr_compare(program, OP_EQUAL, index, expr_zero(program, index->type));
    return prepend(program->entry->body, new_stmt(program, STMT_IF, is_first));
}

static bool is_zero(const Expr *value)
{
    const Expr *constant = uniform_constant(value);
    return value->op == OP_ZERO || (constant && !constant->bits);
}

void initialize_outputs_and_workgroup(Program *program, Metal *metal)
{
    Block stores = {0};
    uint32_t workgroup_blocks = 0;
    FOR_EACH (Variable, global, program->globals) {
        program->place = global->place;
        metal->has_coherent_resources |= is_resource(global) && is_coherent(global);
        bool is_shared = global->storage == STORAGE_WORKGROUP;
        if (is_shared && global->type->kind == TYPE_STRUCT && global->type->record->is_block &&
            ++workgroup_blocks > 1)
            REFUSE(program, global->place,
                   "blocks that alias in workgroup memory are not supported");
        if (!global->initializer || (!is_shared && global->storage != STORAGE_OUTPUT))
            continue;
        Stmt *store = stmt_set(program, global, global->initializer);
        if (is_shared)
            append(&stores, store);
        else if (!is_zero(global->initializer)) /* as all outputs start */
            prepend(program->entry->body, store);
        else
            global->is_kept |= builtin_of(global->decorations) == NO_BUILTIN;
        global->initializer = NULL;
    }
    if (stores.first)
        move_rest(stores.first, add_first_thread_block(metal)->body);
}

/* ---- Barriers ---- */

/* Whether a barrier orders what other threadgroups can see. Only a fence does that. */
static bool reaches_device(const Metal *metal, Sync sync)
{
    return (sync.scope == SpvScopeDevice || sync.scope == SpvScopeQueueFamily) &&
           sync.semantics & DEVICE_CLASSES &&
           (metal->has_coherent_resources || metal->program->uses[OP_DEREFERENCE]);
}

static void require_fence(Metal *metal, Sync sync)
{
    require_version(metal, 320, "a memory barrier apart from a threadgroup's barrier");
    metal->has_device_fence |= reaches_device(metal, sync);
}

/* A threadgroup's barrier with nothing but memory barriers between it and `stmt`. */
static Expr *adjacent_barrier(const Stmt *stmt, bool looks_back)
{
    enum { FURTHEST = 8 };
    for (int i = 0; i < FURTHEST && stmt && stmt->kind == STMT_EVALUATE; i++) {
        Expr *value = stmt->value;
        if (value->op != OP_MEMORY_BARRIER)
            return value->op == OP_CONTROL_BARRIER && value->sync.execution == SpvScopeWorkgroup
                       ? value
                       : NULL;
        stmt = looks_back ? stmt->previous : stmt->next;
    }
    return NULL;
}

static void lower_memory_barrier(Site *site, const Expr *barrier)
{
    Sync sync = barrier->sync;
    Expr *neighbour = adjacent_barrier(site->stmt, false);
    neighbour = neighbour ? neighbour : adjacent_barrier(site->stmt, true);
    if (neighbour && !reaches_device(metal_at(site), sync))
        neighbour->sync.semantics |= sync.semantics;
    else if (sync.semantics & ALL_CLASSES && sync.scope != SpvScopeInvocation) {
        require_fence(metal_at(site), sync);
        return;
    }
    remove_stmt(site->stmt);
}

void lower_metal_barrier(Site *site, Expr *barrier)
{
    Program *program = site->program;
    Metal *metal = metal_at(site);
    Sync sync = barrier->sync;
    if (barrier->op == OP_MEMORY_BARRIER) {
        lower_memory_barrier(site, barrier);
        return;
    }
    if (program->stage != SpvExecutionModelGLCompute)
        require_version(metal, 220, "a barrier outside a kernel");
    if (sync.execution != SpvScopeSubgroup &&
        (sync.execution != SpvScopeWorkgroup || program->stage != SpvExecutionModelGLCompute))
        REFUSE(program, barrier->place, "Metal has no barrier for this scope in this stage");
    if (reaches_device(metal, sync)) {
        require_fence(metal, sync);
        insert_before(site->stmt, new_barrier(program, OP_MEMORY_BARRIER, sync));
    }
}

static void print_memory_flags(Printer *printer, uint32_t semantics)
{
    static const struct {
        uint32_t mask;
        const char *flag;
    } flags[] = {
        {SpvMemorySemanticsUniformMemoryMask, "mem_flags::mem_device"},
        {SpvMemorySemanticsWorkgroupMemoryMask, "mem_flags::mem_threadgroup"},
        {SpvMemorySemanticsImageMemoryMask, "mem_flags::mem_texture"},
    };
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (semantics & flags[i].mask) {
            print(printer, separator);
            print(printer, flags[i].flag);
            separator = " | ";
        }
    }
    if (!*separator)
        print(printer, "mem_flags::mem_none");
}

void print_barrier(Printer *printer, const Expr *barrier)
{
    Sync sync = barrier->sync;
    if (barrier->op == OP_CONTROL_BARRIER) {
        print(printer,
              sync.execution == SpvScopeSubgroup ? "simdgroup_barrier(" : "threadgroup_barrier(");
        print_memory_flags(printer, sync.semantics);
        print_char(printer, ')');
        return;
    }
    print(printer, "atomic_thread_fence(");
    print_memory_flags(printer, sync.semantics);
    print(printer, ", memory_order_seq_cst, thread_scope_");
    print(printer, sync.scope == SpvScopeSubgroup    ? "simdgroup)"
                   : sync.scope == SpvScopeWorkgroup ? "threadgroup)"
                                                     : "device)");
}

/* ---- Atomics ---- */

static const char *atomic_operation(Op op)
{
    static const char *const names[] = {
        "load",      "store",     "exchange",  NULL,       "fetch_add", "fetch_sub",
        "fetch_min", "fetch_max", "fetch_and", "fetch_or", "fetch_xor",
    };
    return names[op - OP_ATOMIC_LOAD];
}

/* The only atomics that Metal has for 64 bits, which give no result. */
static bool is_wide_extreme(const Site *site, const Expr *atomic)
{
    const char *space = shared_space(atomic->args[0]);
    return (atomic->op == OP_ATOMIC_MIN || atomic->op == OP_ATOMIC_MAX) &&
           atomic->type == scalar_type(TYPE_UINT, 64) && space && *space == 'd' &&
           site->stmt->kind == STMT_EVALUATE && site->stmt->value == atomic;
}

static const char *atomic_pattern(Program *program, const Expr *atomic, const char *space,
                                  const Type *type)
{
    bool compares = atomic->op == OP_ATOMIC_COMPARE_EXCHANGE;
    Text pattern = {.context = program->context};
    text_add(&pattern, compares ? use_helper(program, HELPER_COMPARE_EXCHANGE) : "atomic_");
    text_add(&pattern, compares ? "" : atomic_operation(atomic->op));
    text_add(&pattern, compares ? "((" : "_explicit((");
    text_add(&pattern, space);
    text_add(&pattern, " atomic_");
    text_number_type(&pattern, type);
    text_add(&pattern, atomic->count > 1 ? " *)&$0, $*" : " *)&$0");
    text_add(&pattern, compares ? ")" : ", memory_order_relaxed)");
    return text_string(&pattern);
}

static void lower_memory_atomic(Site *site, Expr *atomic)
{
    Program *program = site->program;
    Expr *place = atomic->args[0];
    const Type *type = atomic->args[atomic->count - 1]->type;
    const char *space = shared_space(place);
    bool is_float = type->scalar == TYPE_FLOAT;
    if (is_wide_extreme(site, atomic)) {
        require_version(metal_at(site), 240, "a 64-bit atomic");
        note_store(place);
        respell(program, atomic,
                atomic->op == OP_ATOMIC_MIN
                    ? "atomic_min_explicit((device atomic_ulong *)&$0, $1, memory_order_relaxed)"
                    : "atomic_max_explicit((device atomic_ulong *)&$0, $1, memory_order_relaxed)");
        return;
    }
    if (!space || type->bits != 32 || !is_scalar(type))
        REFUSE(program, atomic->place, "Metal's atomics are for 32-bit scalars in shared memory");
    if (is_float && (*space != 'd' || atomic->op > OP_ATOMIC_ADD))
        REFUSE(program, atomic->place, "Metal has no such atomic for a float");
    if (is_float)
        require_version(metal_at(site), 300, "an atomic on a float");
    note_store(place);
    respell(program, atomic, atomic_pattern(program, atomic, space, type));
}

/* Metal's atomics are all relaxed, so any other order takes fences. */
void lower_metal_atomic(Site *site, Expr *atomic)
{
    Program *program = site->program;
    Sync sync = atomic->sync;
    if (atomic->args[0]->op == OP_TEXEL)
        lower_texel_atomic(site, atomic, atomic_operation(atomic->op));
    else
        lower_memory_atomic(site, atomic);
    if (!(sync.semantics & ALL_CLASSES) || !(sync.semantics & (RELEASES | ACQUIRES)) ||
        sync.scope == SpvScopeInvocation)
        return;

    require_fence(metal_at(site), sync);
    Stmt *stmt = site->stmt;
    bool is_alone = stmt->kind == STMT_EVALUATE && stmt->value == atomic;
    if (!is_alone) {
        hoist(site, atomic);
        stmt = stmt->previous;
    }
    if (sync.semantics & RELEASES)
        insert_before(stmt, new_barrier(program, OP_MEMORY_BARRIER, sync));
    if (sync.semantics & ACQUIRES)
        insert_after(stmt, new_barrier(program, OP_MEMORY_BARRIER, sync));
}

/* ---- Buffers that overlap ---- */

static bool is_bound_storage(const Metal *metal, const Variable *variable)
{
    return variable->storage == STORAGE_STORAGE_BUFFER && !argument_buffer_of(metal, variable);
}

static bool have_one_binding(const Variable *a, const Variable *b)
{
    return decoration_or(a->decorations, SpvDecorationBinding, 0) ==
               decoration_or(b->decorations, SpvDecorationBinding, SPVLIFT_NONE) &&
           decoration_or(a->decorations, SpvDecorationDescriptorSet, 0) ==
               decoration_or(b->decorations, SpvDecorationDescriptorSet, 0);
}

static bool is_aliased(const Variable *buffer)
{
    return has_decoration(buffer->decorations, SpvDecorationAliased);
}

static bool overlaps_another(const Program *program, const Variable *buffer)
{
    if (is_aliased(buffer) && (program->uses[OP_DEREFERENCE] || descriptor_count(buffer) > 1))
        return true;
    FOR_EACH (const Variable, other, program->globals)
        if (other->storage == STORAGE_STORAGE_BUFFER && other != buffer &&
            (buffer->direction != PASS_IN || other->direction != PASS_IN) &&
            (have_one_binding(buffer, other) || (is_aliased(buffer) && is_aliased(other))))
            return true;
    return false;
}

void find_overlapping_buffers(Metal *metal)
{
    FOR_EACH (const Variable, global, metal->program->globals)
        if (is_bound_storage(metal, global) && overlaps_another(metal->program, global))
            metal->overlapping_slots |= 1U << slot_of(global);
    if (metal->overlapping_slots)
        use_helper(metal->program, HELPER_MAY_OVERLAP);
}

bool may_overlap(const Metal *metal, const Variable *resource)
{
    return metal->overlapping_slots && is_bound_storage(metal, resource) &&
           metal->overlapping_slots >> slot_of(resource) & 1;
}

/* ---- Runtime arrays ---- */

static Variable *size_table(Metal *metal, const Variable *buffer)
{
    Program *program = metal->program;
    const ArgumentBuffer *holder = argument_buffer_of(metal, buffer);
    FOR_EACH (Variable, table, metal->size_tables)
        if (argument_buffer_of(metal, table) == holder)
            return table;
    Variable *table = new_global(program, STORAGE_UNIFORM,
                                 array_type(program->context, UINT_TYPE, 0), "buffer_sizes");
    if (holder)
        table->decorations =
            with_decoration(program->context, NULL, SpvDecorationDescriptorSet, holder->set);
    table->binding->added_kind = SPVLIFT_KIND_BUFFER_SIZES;
    PUSH(program->context, metal->size_tables, table);
    return table;
}

void lower_array_length(Site *site, Expr *length)
{
    Program *program = site->program;
    Metal *metal = metal_at(site);
    const Expr *array = length->args[0], *block = array->args[0];
    Variable *buffer = root_variable(array);
    if (!buffer || !is_buffer(buffer) || !array->type->stride ||
        (block->op != OP_VARIABLE && (block->op != OP_INDEX || block->args[0]->op != OP_VARIABLE)))
        REFUSE(program, length->place,
               "Metal knows a runtime array's length only in a bound buffer");
    buffer->is_kept = true;

    Expr *element = block->op == OP_INDEX ? block->args[1] : expr_zero(program, INT_TYPE);
    element = element->type->bits == 32 ? element : expr_convert(program, INT_TYPE, element);
    Expr *slot = element->op == OP_CONSTANT ? element : expr_zero(program, element->type);
    PUSH(program->context, metal->slot_uses, ((SlotUse){slot, buffer}));
    if (element != slot)
        slot = expr_binary(program, OP_ADD, slot->type, slot, element);
    Expr *bytes = expr_binary(program, OP_INDEX, UINT_TYPE,
                              expr_variable(program, size_table(metal, buffer)), slot);
    uint32_t offset = member_offset(accessed_member(array));
    if (offset)
        bytes = expr_binary(program, OP_SUBTRACT, UINT_TYPE, bytes,
                            expr_constant(program, UINT_TYPE, offset));
    *length = *expr_binary(program, OP_DIVIDE, UINT_TYPE, bytes,
                           expr_constant(program, UINT_TYPE, array->type->stride));
}

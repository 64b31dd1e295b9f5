/* The slots of resources. In Vulkan that is the binding. OpenGL has no sets, and stages that are
 * translated apart must agree, so there a slot follows from the set and the binding alone, unless
 * that slot is taken or out of range. */
#include "emit/glsl/writer.h"
#include "tree/linkage.h"

enum {
    VULKAN_SETS = 63,
    VULKAN_BINDINGS = 65535,
    SETS = 4,
    BINDINGS_IN_ROW = 8,
    SLOT_COUNT = 80,     /* the texture units that OpenGL 4 promises */
    PORTABLE_SLOTS = 24, /* the uniform buffers that ES 3.0 promises */
};

typedef struct Slots {
    const Glsl *glsl;
    const Variable *holders[SLOT_COUNT];
} Slots;

static uint32_t set_of(const Variable *variable)
{
    return decoration_or(variable->decorations, SpvDecorationDescriptorSet, 0);
}

static uint32_t binding_of(const Variable *variable)
{
    return decoration_or(variable->decorations, SpvDecorationBinding, SPVLIFT_NONE);
}

static bool has_slot(const Variable *variable)
{
    return variable->storage == STORAGE_UNIFORM ? is_handle(variable->type)
                                                : variable->storage == STORAGE_UNIFORM_BUFFER ||
                                                      variable->storage == STORAGE_STORAGE_BUFFER;
}

/* An array takes a slot for each element. */
static uint32_t span_of(const Variable *variable)
{
    uint64_t span = 1;
    for (const Type *type = variable->type; type->kind == TYPE_ARRAY; type = type->element)
        span = span * type->count > SLOT_COUNT ? SLOT_COUNT + 1 : span * type->count;
    return span ? (uint32_t)span : 1;
}

static bool is_same_descriptor(const Variable *a, const Variable *b)
{
    return set_of(a) == set_of(b) && binding_of(a) == binding_of(b) &&
           binding_of(a) != SPVLIFT_NONE;
}

/* Two views of one buffer are; one texture with two samplers is not, nor are two in one stage. */
static bool is_same_resource(const Slots *slots, const Variable *a, const Variable *b)
{
    const Variables *own = &slots->glsl->program->globals;
    const Variable *first = a->binding->sampler;
    const Variable *second = b->binding->sampler;
    if (a->storage != b->storage || !is_same_descriptor(a, b) || span_of(a) != span_of(b))
        return false;
    if (a->storage != STORAGE_UNIFORM || without_arrays(a->type)->image.is_storage)
        return true;
    return !(a->index < own->count && own->items[a->index] == a) &&
           same_type(without_arrays(a->type), without_arrays(b->type)) &&
           (first && second ? is_same_descriptor(first, second) : first == second);
}

static void hold(Slots *slots, const Variable *variable)
{
    uint32_t first = variable->binding->slot;
    for (uint32_t i = 0; i < span_of(variable) && first < SLOT_COUNT - i; i++)
        slots->holders[first + i] = variable;
}

static bool try_slot(Slots *slots, Variable *variable, uint64_t slot)
{
    uint32_t span = span_of(variable);
    if (slot + span > SLOT_COUNT)
        return false;
    for (uint32_t i = 0; i < span; i++)
        if (slots->holders[slot + i])
            return false;
    variable->binding->slot = (uint32_t)slot;
    hold(slots, variable);
    return true;
}

static bool share_slot(const Slots *slots, Variable *variable)
{
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        if (slots->holders[slot] && is_same_resource(slots, slots->holders[slot], variable)) {
            variable->binding->slot = slot;
            return true;
        }
    }
    return false;
}

static void take_chosen_slot(Slots *slots, Variable *variable)
{
    Program *program = slots->glsl->program;
    const BindingOption *option =
        find_binding_option(program->options, set_of(variable), binding_of(variable));
    if (!option || share_slot(slots, variable) || try_slot(slots, variable, option->slot))
        return;
    const Variable *holder = option->slot < SLOT_COUNT ? slots->holders[option->slot] : NULL;
    if (!holder || !is_same_descriptor(holder, variable))
        fail(program->context, SPVLIFT_USAGE, variable->place,
             "--bind %u.%u=%u asks for a slot that is taken, or past the last, which is %d",
             option->set, option->binding, option->slot, SLOT_COUNT - 1);
}

static void take_natural_slot(Slots *slots, Variable *variable)
{
    uint64_t binding = binding_of(variable);
    uint64_t slot = (binding / BINDINGS_IN_ROW * SETS + set_of(variable)) * BINDINGS_IN_ROW +
                    binding % BINDINGS_IN_ROW;
    bool is_in_reach = slot < PORTABLE_SLOTS || !slots->glsl->program->linkage;
    if (!share_slot(slots, variable) && set_of(variable) < SETS && is_in_reach)
        try_slot(slots, variable, slot);
}

/* A stage that has unknown company keeps clear of the slots that the others are likely to take. */
static void take_spare_slot(Slots *slots, Variable *variable)
{
    const Glsl *glsl = slots->glsl;
    if (share_slot(slots, variable))
        return;
    if (!glsl->program->linkage && glsl->stage != COMP)
        for (uint32_t slot = PORTABLE_SLOTS - (glsl->stage == FRAG ? 0 : BINDINGS_IN_ROW); slot--;)
            if (slot >= span_of(variable) - 1 &&
                try_slot(slots, variable, slot + 1 - span_of(variable)))
                return;
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++)
        if (try_slot(slots, variable, slot))
            return;
    REFUSE(glsl->program, variable->place, "the resources need more than OpenGL's %d slots",
           SLOT_COUNT);
}

static void take_natural_slot_if_single(Slots *slots, Variable *variable)
{
    if (span_of(variable) == 1)
        take_natural_slot(slots, variable);
}

/* Holds a slot that --bind has given to a resource of another stage. */
static const Variable reserved = {.binding = &(Binding){0}};

static void assign_opengl_slots(Program *program, const Glsl *glsl)
{
    static void (*const rounds[])(Slots *, Variable *) = {
        take_chosen_slot, take_natural_slot_if_single, take_natural_slot, take_spare_slot};
    Slots slots = {.glsl = glsl};
    for (uint32_t i = 0; program->linkage && i < program->linkage->earlier_count; i++)
        FOR_EACH (Variable, global, program->linkage->earlier[i]->globals)
            if (has_slot(global))
                hold(&slots, global);
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        FOR_EACH (Variable, global, program->globals)
            if (has_slot(global) && global->binding->slot == SPVLIFT_NONE)
                rounds[round](&slots, global);
        for (const BindingOption *option = program->options->bindings; option;
             option = option->next)
            if (option->slot < SLOT_COUNT && !slots.holders[option->slot])
                slots.holders[option->slot] = &reserved;
    }
}

void assign_bindings(Program *program, const Glsl *glsl)
{
    if (!glsl->is_vulkan) {
        assign_opengl_slots(program, glsl);
        return;
    }
    FOR_EACH (Variable, global, program->globals) {
        if (!has_slot(global))
            continue;
        uint32_t binding = decoration_or(global->decorations, SpvDecorationBinding, 0);
        const BindingOption *option =
            find_binding_option(program->options, set_of(global), binding);
        global->binding->slot = option ? option->slot : binding;
        if (set_of(global) >= VULKAN_SETS || global->binding->slot >= VULKAN_BINDINGS)
            REFUSE(program, global->place, "glslang takes sets below %d and bindings below %d",
                   VULKAN_SETS, VULKAN_BINDINGS);
    }
}

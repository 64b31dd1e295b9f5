/* Runs a compiled kernel, one threadgroup after another. Each thread is a coroutine that runs until
 * it ends or reaches a barrier. The kernel calls back through the metal_host functions, which the
 * executable exports; so there is one dispatch at a time. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "host.h"
#include "metal.h"
#include "support/common.h"

enum { STACK_SIZE = 256 << 10, JUNK = 0xcd };

typedef struct Thread {
    ucontext_t context;
    char *stack;
    uint32_t built_ins[BUILT_IN_COUNT][3];
    bool ended;
} Thread;

typedef struct SharedVariable {
    struct SharedVariable *next;
    uint32_t key;
    _Alignas(max_align_t) char bytes[];
} SharedVariable;

static struct {
    const MetalDispatch *dispatch;
    void (*call_kernel)(void);
    ucontext_t scheduler;
    Thread *thread;
    SharedVariable *shared;
    uint32_t exchanges;
} running;

void *metal_host_buffer(uint32_t slot)
{
    return running.dispatch->buffers[slot];
}

uint32_t metal_host_built_in(BuiltIn built_in, uint32_t axis)
{
    return running.thread->built_ins[built_in][axis];
}

void metal_host_barrier(void)
{
    swapcontext(&running.thread->context, &running.scheduler);
}

bool metal_host_exchange_fails(void)
{
    return running.exchanges++ % 3 == 0;
}

void *metal_host_threadgroup_memory(uint32_t key, size_t size)
{
    for (SharedVariable *variable = running.shared; variable; variable = variable->next)
        if (variable->key == key)
            return variable->bytes;
    SharedVariable *variable = allocate(1, sizeof *variable + size);
    variable->next = running.shared;
    variable->key = key;
    running.shared = variable;
    return memset(variable->bytes, JUNK, size);
}

bool metal_host_function_constant(uint32_t index, void *value, size_t size)
{
    for (size_t i = 0; i < running.dispatch->constant_count; i++) {
        if (running.dispatch->constants[i].index != index)
            continue;
        if (value)
            memcpy(value, running.dispatch->constants[i].value, size);
        return true;
    }
    return false;
}

static void run_thread(void)
{
    running.call_kernel();
    running.thread->ended = true;
}

static void start_thread(Thread *thread, uint32_t group, uint32_t index)
{
    const uint32_t *groups = running.dispatch->groups, *size = running.dispatch->group_size;
    thread->built_ins[BUILT_IN_thread_index_in_threadgroup][0] = index;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t local = index % size[axis], position = group % groups[axis];
        thread->built_ins[BUILT_IN_thread_position_in_threadgroup][axis] = local;
        thread->built_ins[BUILT_IN_threadgroup_position_in_grid][axis] = position;
        thread->built_ins[BUILT_IN_thread_position_in_grid][axis] = position * size[axis] + local;
        thread->built_ins[BUILT_IN_threadgroups_per_grid][axis] = groups[axis];
        thread->built_ins[BUILT_IN_threads_per_threadgroup][axis] = size[axis];
        index /= size[axis];
        group /= groups[axis];
    }
    thread->ended = false;
    getcontext(&thread->context);
    thread->context.uc_stack = (stack_t){.ss_sp = thread->stack, .ss_size = STACK_SIZE};
    thread->context.uc_link = &running.scheduler;
    makecontext(&thread->context, run_thread, 0);
}

static void run_group(Thread *threads, uint32_t count, uint32_t group)
{
    for (uint32_t i = 0; i < count; i++)
        start_thread(&threads[i], group, i);
    for (uint32_t ended = 0; ended < count;) {
        ended = 0;
        for (running.thread = threads; running.thread < threads + count; running.thread++) {
            if (!running.thread->ended)
                swapcontext(&running.scheduler, &running.thread->context);
            ended += running.thread->ended;
        }
    }
    while (running.shared) {
        SharedVariable *variable = running.shared;
        running.shared = variable->next;
        free(variable);
    }
}

static uint32_t volume(const uint32_t extent[3])
{
    return extent[0] * extent[1] * extent[2];
}

char *metal_dispatch(const char *library_path, const MetalDispatch *dispatch)
{
    /* Loading initialises the function constants, so each dispatch loads afresh. */
    running.dispatch = dispatch;
    void *library = dlopen(library_path, RTLD_NOW);
    if (!library)
        return format_string("the stand-in cannot run this: %s", strrchr(dlerror(), ':') + 2);
    *(void **)&running.call_kernel = dlsym(library, KERNEL_CALLER);

    uint32_t count = volume(dispatch->group_size);
    Thread *threads = allocate(count, sizeof *threads);
    char *stacks = reallocate(NULL, count, STACK_SIZE);
    for (uint32_t i = 0; i < count; i++)
        threads[i].stack = stacks + (size_t)i * STACK_SIZE;
    for (uint32_t group = 0; group < volume(dispatch->groups); group++)
        run_group(threads, count, group);
    free(stacks);
    free(threads);
    dlclose(library);
    return NULL;
}

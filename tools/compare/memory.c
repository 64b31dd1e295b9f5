#include "memory.h"

Context *arena(void)
{
    static Context context;
    static bool ready;
    if (!ready)
        context_init(&context);
    ready = true;
    return &context;
}

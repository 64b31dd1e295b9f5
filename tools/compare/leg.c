#include "leg.h"

#include <fnmatch.h>

extern const Leg es2_leg, glsl_leg, metal_leg, opengl_leg, skia_leg;

static const Leg *const legs[] = {
    &glsl_leg,  &skia_leg,
#ifdef HAVE_OPENGL_LEG
    &es2_leg,   &opengl_leg,
#endif
#ifdef HAVE_METAL_LEG
    &metal_leg,
#endif
};

const Leg *find_leg(const char *target)
{
    for (size_t i = 0; i < COUNT_OF(legs); i++)
        if (fnmatch(legs[i]->targets, target, 0) == 0)
            return legs[i];
    return NULL;
}

/* spvlift turns SPIR-V into readable GLSL, Metal and SkSL.
 *
 * The library keeps no global state, so any number of threads may translate at once. An options
 * object may be shared between threads while none of them changes it. No call prints, exits or
 * aborts, whatever the input. */
#ifndef SPVLIFT_H
#define SPVLIFT_H

#include <stddef.h>

#if defined(_WIN32) && defined(SPVLIFT_BUILDING_SHARED)
#define SPVLIFT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SPVLIFT_API __attribute__((visibility("default")))
#else
#define SPVLIFT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The values are also the exit statuses of the command. */
typedef enum spvlift_status {
    SPVLIFT_OK = 0,          /* the source is valid and computes what the input does */
    SPVLIFT_INVALID = 1,     /* the input is unreadable or not a valid module, or memory ran out */
    SPVLIFT_USAGE = 2,       /* the target or an option is wrong, or does not fit the module */
    SPVLIFT_UNSUPPORTED = 3, /* the module is valid, but cannot be written in the target */
} spvlift_status;

typedef struct spvlift_options spvlift_options;
typedef struct spvlift_result spvlift_result;

/* The library's version, such as "0.1.0". */
SPVLIFT_API const char *spvlift_version(void);

/* ---- Options ---- */

typedef enum spvlift_flag {
    SPVLIFT_KEEP_UNUSED,          /* keep what the entry point does not use */
    SPVLIFT_VALIDATE,             /* run the SPIRV-Tools validator first */
    SPVLIFT_REFLECT,              /* also produce the reflection JSON */
    SPVLIFT_ANNOTATE,             /* end each statement with the ids and line that it came from */
    SPVLIFT_FLIP_Y,               /* negate clip-space y */
    SPVLIFT_GL_DEPTH,             /* map clip-space z from 0..1 to -1..1 */
    SPVLIFT_MSL_ARGUMENT_BUFFERS, /* put each descriptor set in one argument buffer */
    SPVLIFT_SKSL_PREMULTIPLY,     /* multiply the colour by its alpha before returning it */
    SPVLIFT_SKSL_UNIFORM_INPUTS,  /* turn stage inputs into uniforms */
} spvlift_flag;

/* Returns the default options, or NULL if memory ran out. Release with spvlift_options_free. */
SPVLIFT_API spvlift_options *spvlift_options_new(void);
/* NULL is allowed. */
SPVLIFT_API void spvlift_options_free(spvlift_options *options);

/* The setters copy their strings. A value that is wrong, or a copy that fails, is reported by the
 * translation that uses the options, so the setters need no checking. */
SPVLIFT_API void spvlift_options_set_flag(spvlift_options *options, spvlift_flag flag, int enabled);
/* What messages call the input; usually its file name. */
SPVLIFT_API void spvlift_options_set_input_name(spvlift_options *options, const char *name);
/* Chooses among several entry points, by name and by stage ("vert", "frag", "comp", ...). */
SPVLIFT_API void spvlift_options_set_entry(spvlift_options *options, const char *name);
SPVLIFT_API void spvlift_options_set_stage(spvlift_options *options, const char *stage);
/* Fixes the specialization constant with this id or name to a number, "true" or "false". */
SPVLIFT_API void spvlift_options_add_spec(spvlift_options *options, const char *constant,
                                          const char *value);
/* Gives the resource at a set and binding this slot in the target. */
SPVLIFT_API void spvlift_options_add_binding(spvlift_options *options, unsigned set,
                                             unsigned binding, unsigned slot);
/* SkSL: feeds the stage input with this name or location from fragCoord / resolution. */
SPVLIFT_API void spvlift_options_set_sksl_uv(spvlift_options *options, const char *input);
/* SkSL: cuts each loop that has no known bound after this many trips; 0 keeps loops exact. */
SPVLIFT_API void spvlift_options_set_sksl_max_iterations(spvlift_options *options, unsigned trips);
/* Makes the result's source a dump of the tree after the named pass. */
SPVLIFT_API void spvlift_options_set_dump(spvlift_options *options, const char *pass);

/* ---- Translating ---- */

/* Translates a module (binary, assembly or a glslang listing) to a target such as "glsl", "msl" or
 * "sksl". `options` may be NULL. The result never is; release it with spvlift_result_free. It
 * refers to none of the arguments. */
SPVLIFT_API spvlift_result *spvlift_translate(const void *input, size_t input_size,
                                              const char *target, const spvlift_options *options);

/* The strings belong to the result, and are "" where they do not apply. */
SPVLIFT_API spvlift_status spvlift_result_status(const spvlift_result *result);
SPVLIFT_API const char *spvlift_result_source(const spvlift_result *result);
/* The file, place and cause of a failure, ending in a newline. */
SPVLIFT_API const char *spvlift_result_error(const spvlift_result *result);
/* The reflection JSON, where SPVLIFT_REFLECT asked for it. */
SPVLIFT_API const char *spvlift_result_reflection(const spvlift_result *result);
/* NULL is allowed. */
SPVLIFT_API void spvlift_result_free(spvlift_result *result);

#ifdef __cplusplus
}
#endif

#endif

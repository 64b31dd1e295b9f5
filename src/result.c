#include "result.h"

#include <stdlib.h>

/* Never written to. */
static Result out_of_memory = {
    .status = SPVLIFT_INVALID,
    .source = "",
    .json = "",
    .error = "spvlift: error: out of memory\n",
    .cause = "out of memory",
};

static void clear_outputs(Result *result)
{
    result->source = result->json = result->error = result->cause = "";
    result->reflection = NULL;
    result->entry_points = NULL;
    result->entry_point_count = 0;
}

/* The message takes memory too. */
static Result *turn_into_failure(Result *result)
{
    Context *context = &result->context;
    if (setjmp(context->unwind)) {
        spvlift_result_free(result);
        return &out_of_memory;
    }
    clear_outputs(result);
    result->status = context->failure.status;
    result->cause = describe_cause(context, &context->failure);
    result->error = describe_failure(context, &context->failure, &result->subject);
    return result;
}

static Result *run_protected(Result *result, void (*work)(Result *, const void *),
                             const void *argument)
{
    if (setjmp(result->context.unwind))
        return turn_into_failure(result);
    work(result, argument);
    return result;
}

Result *make_result(const void *input, size_t input_size, const Options *options,
                    void (*work)(Result *result, const void *argument), const void *argument)
{
    static const Options defaults;
    options = options ? options : &defaults;
    Result *result = options->out_of_memory ? NULL : malloc(sizeof *result);
    if (!result)
        return &out_of_memory;
    result->status = SPVLIFT_OK;
    clear_outputs(result);
    result->options = options;
    result->subject = (Subject){
        .name = options->input_name ? options->input_name : "<input>",
        .bytes = input ? input : "",
        .size = input ? input_size : 0,
    };
    context_init(&result->context);
    return run_protected(result, work, argument);
}

spvlift_status spvlift_result_status(const spvlift_result *result)
{
    return result->status;
}

const char *spvlift_result_source(const spvlift_result *result)
{
    return result->source;
}

const char *spvlift_result_error(const spvlift_result *result)
{
    return result->error;
}

const char *spvlift_result_cause(const spvlift_result *result)
{
    return result->cause;
}

const char *spvlift_result_reflection(const spvlift_result *result)
{
    return result->json;
}

const spvlift_reflection *spvlift_result_typed_reflection(const spvlift_result *result)
{
    return result->reflection;
}

const spvlift_entry_point *spvlift_result_entry_point(const spvlift_result *result, size_t index)
{
    return index < result->entry_point_count ? &result->entry_points[index] : NULL;
}

void spvlift_result_free(spvlift_result *result)
{
    if (result && result != &out_of_memory) {
        context_release(&result->context);
        free(result);
    }
}

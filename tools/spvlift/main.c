/* The spvlift command: parse the arguments, plan the files, then translate each input. */
#include <stdio.h>
#include <stdlib.h>

#include "arguments.h"
#include "files.h"
#include "plan.h"

/* Enough for the library to see that an input is over its limit, and an end to an endless one. */
enum { MOST_BYTES_READ = (256 << 20) + 1 };

static bool make_folder_for(Destination destination)
{
    return !destination.folder || make_folder(destination.folder);
}

static bool write_result(const Job *job, const spvlift_result *result)
{
    Output outputs[MOST_OUTPUTS] = {
        {job->source.path, spvlift_result_source(result)},
        {job->reflection.path, spvlift_result_reflection(result)},
    };
    return make_folder_for(job->source) && make_folder_for(job->reflection) &&
           write_outputs(outputs, job->reflection.path ? 2 : 1);
}

static spvlift_status run_job(const Arguments *arguments, const Job *job)
{
    char *bytes;
    size_t size;
    if (!read_whole_file(job->input, MOST_BYTES_READ, &bytes, &size)) {
        free(bytes);
        return SPVLIFT_INVALID;
    }
    spvlift_options_set_input_name(arguments->options,
                                   is_standard_stream(job->input) ? STDIN_NAME : job->input);
    spvlift_result *result = spvlift_translate(bytes, size, arguments->target, arguments->options);
    free(bytes);

    spvlift_status status = spvlift_result_status(result);
    if (status != SPVLIFT_OK)
        fputs(spvlift_result_error(result), stderr);
    else if (!write_result(job, result))
        status = SPVLIFT_INVALID;
    spvlift_result_free(result);
    return status;
}

/* The status is the lowest of the failures', so 3 means that nothing worse happened. */
static spvlift_status run_plan(const Arguments *arguments, const Plan *plan)
{
    spvlift_status worst = SPVLIFT_OK;
    size_t failures = 0;
    for (size_t i = 0; i < plan->count; i++) {
        spvlift_status status = run_job(arguments, &plan->jobs[i]);
        if (status == SPVLIFT_OK)
            continue;
        if (failures++ == 0 || status < worst)
            worst = status;
    }
    if (failures && plan->count > 1)
        fprintf(stderr, "spvlift: %zu of %zu inputs failed\n", failures, plan->count);
    return worst;
}

int main(int argc, char **argv)
{
    Arguments arguments;
    parse_arguments(&arguments, argc, argv);
    Plan plan;
    make_plan(&plan, &arguments);
    spvlift_status status = run_plan(&arguments, &plan);
    free_plan(&plan);
    spvlift_options_free(arguments.options);
    return (int)status;
}

#include "subject.h"

#include "conform.h"
#include "glslang.h"
#include "parse/input.h"
#include "support/file.h"
#include "trace.h"

typedef struct Bytes {
    const char *start;
    size_t size;
} Bytes;

static Bytes bytes_of(const Module *module)
{
    return (Bytes){(const char *)module->words, module->word_count * sizeof(uint32_t)};
}

/* Assembly is published under these extensions too. */
static bool is_glsl(const char *path, const char *text, SpvExecutionModel stage)
{
    return ends_with(path, FORMAT(".%s", stage_name(stage))) && strstr(text, "#version") &&
           !strstr(text, "OpMemoryModel");
}

static Bytes read_bytes(const char *path)
{
    Bytes bytes;
    bytes.start = read_file(path, &bytes.size);
    for (SpvExecutionModel stage = 0; stage <= SpvExecutionModelGLCompute; stage++)
        if (is_glsl(path, bytes.start, stage))
            return bytes_of(compile_glsl(bytes.start, stage, CANNOT_RUN));
    return bytes;
}

static const Module *choose_module(const Job *job, Bytes bytes)
{
    Input input = read_input(arena(), bytes.start, bytes.size);
    for (uint32_t i = 0; i < input.count; i++) {
        const Words *words = &input.modules[i];
        const Module *module = read_module(words->words, words->count, job->entry, job->stage);
        if (module)
            return module;
    }
    conclude(CANNOT_RUN, "no one entry point fits; choose with --entry and --stage");
}

static Translation translate(Bytes bytes, const Module *module, const char *target, uint32_t flags)
{
    spvlift_options *options = spvlift_options_new();
    for (unsigned flag = 0; flags >> flag; flag++)
        spvlift_options_set_flag(options, flag, (int)(flags >> flag & 1));
    spvlift_options_set_input_name(options, "input");
    spvlift_options_set_entry(options, module->entry_name);
    spvlift_options_set_stage(options, stage_name(module->stage));
    const spvlift_result *result = spvlift_translate(bytes.start, bytes.size, target, options);
    if (spvlift_result_status(result) != SPVLIFT_OK)
        conclude(REFUSED, "%s", spvlift_result_error(result));

    Translation translation = {target, spvlift_result_source(result), NULL, module->stage, module};
    json_error_t error;
    if (flags >> SPVLIFT_REFLECT & 1) {
        translation.reflection = json_loads(spvlift_result_reflection(result), 0, &error);
        if (!translation.reflection)
            conclude(INVALID, "line %d of the reflection: %s", error.line, error.text);
    }
    return translation;
}

Translation translate_module(const Module *module, const char *target, uint32_t flags)
{
    return translate(bytes_of(module), module, target, flags);
}

Subject prepare_subject(const Job *job, const Leg *leg)
{
    begin_step(CANNOT_RUN, "reading it");
    Bytes bytes = read_bytes(job->path);
    const Module *given = choose_module(job, bytes);
    if (given->stage >= COUNT_OF(leg->stages) || !leg->stages[given->stage])
        conclude(CANNOT_RUN, "this stage is not run for %s", job->target);
    const Module *module = conform_to_vulkan(job->trace ? trace_values(given) : given);

    begin_step(INVALID, "the translator");
    Subject subject = {.translation = {job->target, .stage = module->stage, .original = module}};
    uint32_t flags = job->flags | leg->flags;
    if (!job->translation || flags >> SPVLIFT_REFLECT & 1)
        subject.translation =
            translate(module == given ? bytes : bytes_of(module), module, job->target, flags);

    begin_step(CANNOT_RUN, "reading or saving the translation");
    if (job->translation)
        subject.translation.source = read_file(job->translation, NULL);
    if (job->folder) {
        const char *slash = strrchr(job->path, '/');
        subject.stem = FORMAT("%s/%s.%s", job->folder, slash ? slash + 1 : job->path, job->target);
        write_text(subject.stem, subject.translation.source);
        if (module != given)
            write_file(FORMAT("%s.spv", subject.stem), module->words, bytes_of(module).size);
    }
    return subject;
}

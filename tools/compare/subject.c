#include "subject.h"

#include "glslang.h"
#include "parse/input.h"
#include "support/file.h"

typedef struct Bytes {
    const char *start;
    size_t size;
} Bytes;

/* Assembly is published under these extensions too. */
static bool is_glsl(const char *path, const char *text, SpvExecutionModel stage)
{
    return ends_with(path, FORMAT(".%s", stage_name(stage))) && strstr(text, "#version") &&
           !strstr(text, "OpMemoryModel");
}

static Bytes read_bytes(const char *path)
{
    static const SpvExecutionModel stages[] = {SpvExecutionModelVertex, SpvExecutionModelFragment,
                                               SpvExecutionModelGLCompute};
    Bytes bytes;
    bytes.start = read_file(path, &bytes.size);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (is_glsl(path, bytes.start, stages[i])) {
            const Module *module = compile_glsl(bytes.start, stages[i], CANNOT_RUN);
            return (Bytes){(const char *)module->words, module->word_count * sizeof(uint32_t)};
        }
    }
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
    conclude(CANNOT_RUN, "choose one entry point with --entry and --stage");
}

static void translate(const Job *job, const Leg *leg, Bytes bytes, Translation *translation)
{
    begin_step(INVALID, "the translator");
    spvlift_options *options = spvlift_options_new();
    uint32_t flags = job->flags | leg->flags;
    for (unsigned flag = 0; flags >> flag; flag++)
        spvlift_options_set_flag(options, flag, (int)(flags >> flag & 1));
    spvlift_options_set_input_name(options, "input");
    spvlift_options_set_entry(options, job->entry);
    spvlift_options_set_stage(options, job->stage);
    const spvlift_result *result = spvlift_translate(bytes.start, bytes.size, job->target, options);
    if (spvlift_result_status(result) != SPVLIFT_OK)
        conclude(REFUSED, "%s", spvlift_result_error(result));
    translation->source = spvlift_result_source(result);

    json_error_t error;
    if (flags >> SPVLIFT_REFLECT & 1) {
        translation->reflection = json_loads(spvlift_result_reflection(result), 0, &error);
        if (!translation->reflection)
            conclude(INVALID, "line %d of the reflection: %s", error.line, error.text);
    }
}

Subject prepare_subject(const Job *job, const Leg *leg)
{
    begin_step(CANNOT_RUN, "reading it");
    Bytes bytes = read_bytes(job->path);
    Subject subject = {.translation.target = job->target};
    if (!job->translation || leg->flags >> SPVLIFT_REFLECT & 1)
        translate(job, leg, bytes, &subject.translation);

    begin_step(CANNOT_RUN, "reading it");
    if (job->translation)
        subject.translation.source = read_file(job->translation, NULL);
    if (job->folder) {
        const char *slash = strrchr(job->path, '/');
        subject.stem = FORMAT("%s/%s.%s", job->folder, slash ? slash + 1 : job->path, job->target);
        write_text(subject.stem, subject.translation.source);
    }
    subject.original = choose_module(job, bytes);
    subject.translation.stage = subject.original->stage;
    return subject;
}

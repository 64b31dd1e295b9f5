/* Compares one module. For each seed the original and the translation run on the same scene. Only
 * where they disagree are the original's variants run too, to learn whether it defines the values
 * in dispute. */
#include "conform.h"
#include "difference.h"
#include "picture.h"
#include "subject.h"
#include "variants.h"
#include "vulkan/run.h"

enum { VARIANT_COUNT = GUESS_COUNT + ROUNDING_COUNT };

typedef struct Comparer {
    const Job *job;
    const Leg *leg;
    Subject subject;
    SceneStyle style;
    const Module *plain; /* the original, without contraction */
    VulkanProgram *original, *variants[VARIANT_COUNT];
    void *translation;
    uint32_t seed;
    Tally total;
} Comparer;

static Scene *make_scene(const Comparer *c)
{
    Scene *scene = describe_scene(c->subject.translation.original, &c->style);
    fill_scene(scene, &c->style, c->seed);
    if (c->seed == 0)
        set_conventional_values(scene);
    set_values(scene, c->job->given);
    return scene;
}

static const char *summary(const Tally *total)
{
    if (!total->excused)
        return FORMAT("%u values", total->agreeing);
    return FORMAT("%u values, and %u that are undefined or hang on rounding", total->agreeing,
                  total->excused);
}

/* Some data may make the original loop for ever. What earlier seeds showed then still stands. */
static Scene *run_original(Comparer *c)
{
    if (c->total.agreeing)
        begin_step(SAME, "%s; with seed %u the original", summary(&c->total), c->seed);
    else
        begin_step(CANNOT_RUN, "with seed %u the original", c->seed);
    Scene *scene = make_scene(c);
    if (!c->original)
        c->original = load_on_vulkan(mark_outputs(c->plain));
    run_on_vulkan(c->original, scene);
    return scene;
}

static Scene *run_translation(const Comparer *c)
{
    Scene *scene = make_scene(c);
    begin_step(DIFFERS, "with seed %u the translation", c->seed);
    c->leg->run(c->translation, scene);
    return scene;
}

static Scene *run_variant(Comparer *c, unsigned index)
{
    if (!c->variants[index])
        c->variants[index] = load_on_vulkan(
            index < GUESS_COUNT
                ? define_undefined(c->plain, index)
                : mark_outputs(round_otherwise(c->plain, index - GUESS_COUNT,
                                               1 + c->leg->function_ulps, c->leg->varying_ulps)));
    Scene *scene = make_scene(c);
    run_on_vulkan(c->variants[index], scene);
    return scene;
}

static Tally settle_differences(Comparer *c, Comparison *comparison)
{
    Tally tally = compare_scenes(comparison);
    for (unsigned i = 0; tally.differing && !c->job->strict && i < VARIANT_COUNT; i++) {
        begin_step(DIFFERS, "with seed %u, %s; a variant of the original", c->seed,
                   tally.first_difference);
        const Scene *scene = run_variant(c, i);
        Scenes *variants = i < GUESS_COUNT ? &comparison->guesses : &comparison->roundings;
        APPEND(*variants, scene);
        tally = compare_scenes(comparison);
    }
    return tally;
}

static void compare_seed(Comparer *c)
{
    const Job *job = c->job;
    Comparison comparison = {.tolerance = c->leg->tolerance};
    comparison.original = run_original(c);
    comparison.translation = run_translation(c);
    comparison.before = make_scene(c);
    Tally tally = settle_differences(c, &comparison);

    bool is_first = c->seed == job->first_seed;
    if (job->print && is_first)
        print_outputs(comparison.translation);
    if (c->subject.stem && c->plain->stage == SpvExecutionModelFragment &&
        (is_first || tally.differing))
        save_pictures(c->subject.stem, comparison.original, comparison.translation);
    expect_values(comparison.original, job->expected, 0, "the original");
    expect_values(comparison.translation, job->expected, c->leg->tolerance, "the translation");
    if (tally.differing)
        conclude(DIFFERS, "with seed %u, %s (%u of %u values differ)", c->seed,
                 tally.first_difference, tally.differing, tally.differing + tally.agreeing);
    c->total.agreeing += tally.agreeing;
    c->total.excused += tally.excused;
}

static bool has_output(const Scene *scene)
{
    FOR_EACH (const Data, data, scene->data)
        if (data->is_output)
            return true;
    return false;
}

static SceneStyle choose_style(const Job *job, const Leg *leg)
{
    return (SceneStyle){
        .groups = {job->groups[0], job->groups[1], job->groups[2]},
        .width = job->size[0],
        .height = job->size[1],
        .flat_picture = leg->flat_picture,
        .fixed_constants = leg->fixed_constants,
    };
}

void compare_module(const void *job)
{
    Comparer c = {.job = job};
    c.leg = find_leg(c.job->target);
    c.style = choose_style(c.job, c.leg);
    c.subject = prepare_subject(c.job, c.leg);

    begin_step(INVALID, "compiling the translation");
    c.translation = c.leg->compile(&c.subject.translation);
    begin_step(CANNOT_RUN, "reading it");
    if (!has_output(describe_scene(c.subject.translation.original, &c.style)))
        conclude(NOTHING_OBSERVABLE, "it has no output");
    c.plain = forbid_contraction(make_input_blocks(c.subject.translation.original));

    for (uint32_t run = 0; run < c.job->runs; run++) {
        c.seed = c.job->first_seed + run;
        compare_seed(&c);
    }
    if (c.total.agreeing)
        conclude(SAME, "%s", summary(&c.total));
    conclude(NOTHING_OBSERVABLE,
             c.total.excused ? "all that it writes is undefined" : "it changes no output");
}

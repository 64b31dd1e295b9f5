/* The promises of the public header. */
#include <pthread.h>
#include <stdlib.h>

#include "harness.h"

static void assert_fails(spvlift_result *result, spvlift_status status, const char *cause)
{
    assert_int_equal(spvlift_result_status(result), status);
    assert_contains(spvlift_result_cause(result), cause);
    assert_contains(spvlift_result_error(result), spvlift_result_cause(result));
    assert_string_equal(spvlift_result_source(result), "");
    assert_string_equal(spvlift_result_reflection(result), "");
    assert_null(spvlift_result_typed_reflection(result));
    spvlift_result_free(result);
}

static void null_is_an_error_or_the_default(void **state)
{
    TEST_CONTEXT(context, state);
    const char *text = test_data(context, "dim.spvasm");
    assert_fails(spvlift_translate(NULL, 0, "glsl", NULL), SPVLIFT_INVALID, "empty");
    assert_fails(spvlift_translate(text, strlen(text), NULL, NULL), SPVLIFT_USAGE, "target");
    spvlift_result_free(NULL);
    spvlift_options_free(NULL);
}

static void a_result_outlives_its_arguments(void **state)
{
    TEST_CONTEXT(context, state);
    const char *text = test_data(context, "dim.spvasm");
    char *input = arena_string(context, text, strlen(text));
    spvlift_options *options = spvlift_options_new();
    spvlift_options_set_flag(options, SPVLIFT_REFLECT, 1);
    spvlift_result *result = spvlift_translate(input, strlen(input), "glsl", options);
    spvlift_options_free(options);
    memset(input, 0, strlen(input));

    assert_string_equal(spvlift_result_error(result), "");
    assert_contains(spvlift_result_source(result), "void main()");
    assert_contains(spvlift_result_reflection(result), "\"colour\"");
    assert_string_equal(spvlift_result_typed_reflection(result)->outputs.items[0]->name, "colour");
    spvlift_result_free(result);
}

static void a_copy_of_the_options_keeps_their_meaning(void **state)
{
    TEST_CONTEXT(context, state);
    const char *text = test_data(context, "resources.spvasm");
    spvlift_options *options = spvlift_options_new();
    spvlift_options_add_spec(options, "SCALE", "2.5");
    spvlift_options_add_spec(options, "SCALE", "7.5");
    spvlift_options_add_binding(options, 0, 1, 8);
    spvlift_options_add_binding(options, 0, 1, 9);
    spvlift_options *copy = spvlift_options_copy(options);
    spvlift_options_free(options);
    spvlift_result *result = spvlift_translate(text, strlen(text), "glsl", copy);
    spvlift_options_free(copy);
    assert_contains(spvlift_result_source(result), "7.5");
    assert_contains(spvlift_result_source(result), "binding = 9");
    spvlift_result_free(result);
}

static void finds_the_entry_points(void **state)
{
    TEST_CONTEXT(context, state);
    const char *text = arena_format(context, "%s%s", test_data(context, "dim.spvasm"),
                                    test_data(context, "resources.spvasm"));
    spvlift_result *result = spvlift_find_entry_points(text, strlen(text), NULL);
    assert_string_equal(spvlift_result_entry_point(result, 0)->stage, "frag");
    assert_string_equal(spvlift_result_entry_point(result, 1)->stage, "comp");
    assert_string_equal(spvlift_result_entry_point(result, 1)->name, "main");
    assert_null(spvlift_result_entry_point(result, 2));
    spvlift_result_free(result);
    assert_fails(spvlift_translate(text, strlen(text), "glsl", NULL), SPVLIFT_USAGE,
                 "main (frag), main (comp)");
}

typedef struct Worker {
    pthread_t thread;
    const char *text, *expected;
    const spvlift_options *options;
    int differences;
} Worker;

static void *translate_often(void *argument)
{
    Worker *worker = argument;
    for (int i = 0; i < 200; i++) {
        spvlift_result *result =
            spvlift_translate(worker->text, strlen(worker->text), "glsl", worker->options);
        worker->differences += strcmp(spvlift_result_source(result), worker->expected) != 0;
        spvlift_result_free(result);
    }
    return NULL;
}

static void threads_share_options(void **state)
{
    TEST_CONTEXT(context, state);
    const char *text = test_data(context, "dim.out");
    spvlift_options *options = spvlift_options_new();
    spvlift_result *alone = spvlift_translate(text, strlen(text), "glsl", options);
    assert_int_equal(spvlift_result_status(alone), SPVLIFT_OK);
    Worker workers[4];
    for (Worker *worker = workers; worker < workers + COUNT_OF(workers); worker++) {
        *worker =
            (Worker){.text = text, .expected = spvlift_result_source(alone), .options = options};
        assert_int_equal(pthread_create(&worker->thread, NULL, translate_often, worker), 0);
    }
    for (Worker *worker = workers; worker < workers + COUNT_OF(workers); worker++) {
        pthread_join(worker->thread, NULL);
        assert_int_equal(worker->differences, 0);
    }
    spvlift_result_free(alone);
    spvlift_options_free(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(null_is_an_error_or_the_default),
        CONTEXT_TEST(a_result_outlives_its_arguments),
        CONTEXT_TEST(a_copy_of_the_options_keeps_their_meaning),
        CONTEXT_TEST(finds_the_entry_points),
        CONTEXT_TEST(threads_share_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

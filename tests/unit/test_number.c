#include <stdlib.h>

#include "base/number.h"
#include "harness.h"

static const char *printed(Context *context, uint64_t bits, unsigned width)
{
    Text text = {.context = context};
    text_float(&text, bits, width);
    return text_string(&text);
}

static uint64_t next_random(uint64_t *seed)
{
    *seed ^= *seed << 13;
    *seed ^= *seed >> 7;
    return *seed ^= *seed << 17;
}

static void prints_the_fewest_digits(void **state)
{
    TEST_CONTEXT(context, state);
    static const struct {
        double value;
        unsigned width;
        const char *text;
    } rows[] = {
        {0.1, 32, "0.1"},
        {0.1, 64, "0.1"},
        {0.1, 16, "0.1"},
        {1, 32, "1.0"},
        {-0.0, 32, "-0.0"},
        {0.001, 32, "0.001"},
        {1.5e-7, 32, "1.5e-7"},
        {4294967296.0, 32, "4294967296.0"},
        {1 / 3.0, 32, "0.33333334"},
        {1 / 3.0, 64, "0.3333333333333333"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint64_t bits = float_to_bits(rows[i].value, rows[i].width);
        assert_string_equal(printed(context, bits, rows[i].width), rows[i].text);
    }
}

static void every_half_reads_back(void **state)
{
    TEST_CONTEXT(context, state);
    for (uint64_t bits = 0; bits <= 0xFFFF; bits++)
        if (float_is_finite(bits, 16))
            assert_int_equal(float_to_bits(strtod(printed(context, bits, 16), NULL), 16), bits);
}

/* Some compilers read a float directly, and some round a double. */
static void floats_read_back_both_ways(void **state)
{
    TEST_CONTEXT(context, state);
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        uint32_t bits = (uint32_t)next_random(&seed);
        if (!float_is_finite(bits, 32))
            continue;
        const char *text = printed(context, bits, 32);
        float direct = strtof(text, NULL), rounded = (float)strtod(text, NULL);
        assert_memory_equal(&direct, &bits, sizeof bits);
        assert_memory_equal(&rounded, &bits, sizeof bits);
    }
}

static void doubles_read_back(void **state)
{
    TEST_CONTEXT(context, state);
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = next_random(&seed);
        if (!float_is_finite(bits, 64))
            continue;
        double value = strtod(printed(context, bits, 64), NULL);
        assert_memory_equal(&value, &bits, sizeof bits);
    }
}

static void reads_only_whole_decimal_numbers(void **state)
{
    (void)state;
    double value;
    assert_true(parse_decimal("-1.25e2", &value));
    assert_true(value == -125);
    static const char *const wrong[] = {"", "-", "1,5", "1.5x", "1e", "nan", "1e999", " 1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(parse_decimal(wrong[i], &value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(prints_the_fewest_digits),
        CONTEXT_TEST(every_half_reads_back),
        CONTEXT_TEST(floats_read_back_both_ways),
        CONTEXT_TEST(doubles_read_back),
        cmocka_unit_test(reads_only_whole_decimal_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

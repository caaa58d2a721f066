#include "runtime/options/options.h"
#include "unit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define ROUNDS 2000

START_TEST(any_value_survives_quoting)
{
    static const char alphabet[] = "a=-% \t\r\n\\\"'\xff";
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        char word_buffer[64], words_buffer[256], error_buffer[256];
        struct dc_text word = DC_TEXT(word_buffer);
        struct dc_text words = DC_TEXT(words_buffer);
        struct dc_text error = DC_TEXT(error_buffer);
        dc_text_add(&word, "--baseline=");
        const char *value = word.data + word.length;
        for (int length = 1 + rand_r(&seed) % 12; length; length--)
            dc_text_add_bytes(&word, &alphabet[rand_r(&seed) % (sizeof alphabet - 1)], 1);
        dc_options_quote(&words, word.data);
        dc_options_quote(&words, round % 2 ? "--demangle=yes" : "--demangle=no");
        ck_assert(dc_options_apply_all(words.data, &error));
        ck_assert_str_eq(dc_options.baseline, value);
        ck_assert_int_eq(dc_options.demangle, round % 2);
    }
}
END_TEST

START_TEST(an_open_quote_and_one_repeat_too_many_are_mistakes)
{
    char buffer[256];
    struct dc_text error = DC_TEXT(buffer);
    ck_assert(!dc_options_apply_all((char[]){"--log-file='a b"}, &error));
    ck_assert_str_eq(error.data, "a quote is not closed in --log-file=a b");

    error = DC_TEXT(buffer);
    for (int i = 0; i < DC_MAX_OPTION_REPEATS; i++)
        ck_assert(dc_options_apply("--only-module=a", &error));
    ck_assert(!dc_options_apply("--only-module=a", &error));
    ck_assert_str_eq(error.data, "--only-module can be given at most 100 times");
}
END_TEST

START_TEST(formatting_agrees_with_printf_at_every_capacity)
{
#define SAMPLE                                                                                \
    "%d %u %ld %zu %llx %lX %c%% %.*s|%s", INT_MIN, UINT_MAX, LONG_MIN, SIZE_MAX, ULLONG_MAX, \
        0xABCUL, 'c', 2, "cut", ""
    char expected[160], buffer[160];
    for (size_t capacity = 1; capacity <= sizeof buffer; capacity++) {
        size_t length = (size_t)snprintf(expected, capacity, SAMPLE);
        struct dc_text text = dc_text_in(buffer, capacity);
        dc_text_format(&text, SAMPLE);
        ck_assert_str_eq(text.data, expected);
        ck_assert_int_eq(text.overflowed, length >= capacity);
    }
}
END_TEST

Suite *unit_suite(void)
{
    Suite *suite = suite_create("options");
    TCase *tests = tcase_create("options");
    tcase_add_test(tests, any_value_survives_quoting);
    tcase_add_test(tests, an_open_quote_and_one_repeat_too_many_are_mistakes);
    tcase_add_test(tests, formatting_agrees_with_printf_at_every_capacity);
    suite_add_tcase(suite, tests);
    return suite;
}

#include "runtime/shadow/pattern.h"
#include "unit.h"

#include <stdbool.h>

#define SEEDS 100000

static uint8_t byte_of(uint64_t pattern, unsigned offset)
{
    return (uint8_t)(pattern >> offset % 8 * 8);
}

static bool is_sound(uint64_t pattern)
{
    for (unsigned offset = 0; offset < 8; offset++) {
        uint8_t byte = byte_of(pattern, offset);
        bool starts_character = byte >= 0xc2 && byte <= 0xf4 && byte_of(pattern, offset + 1) < 0xc0;
        bool is_mappable = offset % 4 == 3 && (byte < 0xf8 || byte > 0xfd);
        if (byte < 0x80 || byte == 0xff || byte % 4 == 0 || starts_character || is_mappable)
            return false;
        for (unsigned other = 0; other < offset; other++)
            if (byte_of(pattern, other) == byte)
                return false;
    }
    return true;
}

START_TEST(every_seed_gives_a_sound_pattern_of_its_own)
{
    for (uint32_t seed = 1; seed < SEEDS; seed++) {
        uint64_t pattern = dc_pattern_of_seed(seed);
        if (!is_sound(pattern) || pattern == dc_pattern_of_seed(seed + 1))
            ck_abort_msg("seed %u gives %llx", seed, (unsigned long long)pattern);
    }
}

#define SEED_IN(...) dc_seed_in_environment((char *[]){__VA_ARGS__, NULL})

START_TEST(the_last_seed_wins_and_the_launchers_is_last)
{
    ck_assert_uint_eq(SEED_IN("DEFCHECK_OPTIONS_TOO=--fill-seed=1"), 0);
    ck_assert_uint_eq(SEED_IN("DEFCHECK_OPTIONS=--fill-seed=1\t--fill-seed=4294967295"),
                      UINT32_MAX);
    ck_assert_uint_eq(SEED_IN("DEFCHECK_RUN=--fill-seed=2", "DEFCHECK_OPTIONS=--fill-seed=1"), 2);
    ck_assert_uint_eq(SEED_IN("DEFCHECK_RUN=-q", "DEFCHECK_OPTIONS=--fill-seed=1"), 1);
    ck_assert_uint_eq(SEED_IN("DEFCHECK_RUN=--fill-seed=0", "DEFCHECK_OPTIONS=--fill-seed=1"), 0);
}

START_TEST(quotes_count_as_for_any_option)
{
    ck_assert_uint_eq(SEED_IN("DEFCHECK_OPTIONS=--fill-seed='12'"), 12);
    ck_assert_uint_eq(SEED_IN("DEFCHECK_OPTIONS=--log-file=\"a --fill-seed=3\""), 0);
    ck_assert_uint_eq(SEED_IN("DEFCHECK_OPTIONS=--log-file=a\\ --fill-seed=3"), 0);
}

Suite *unit_suite(void)
{
    Suite *suite = suite_create("pattern");
    TCase *tests = tcase_create("pattern");
    tcase_add_test(tests, every_seed_gives_a_sound_pattern_of_its_own);
    tcase_add_test(tests, the_last_seed_wins_and_the_launchers_is_last);
    tcase_add_test(tests, quotes_count_as_for_any_option);
    suite_add_tcase(suite, tests);
    return suite;
}

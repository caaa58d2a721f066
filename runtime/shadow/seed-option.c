/* Finds --fill-seed before the options are parsed, and before libc may be called. */
#include "pattern.h"

#include "runtime/options/options.h"

#define LONGEST_WORD 64

/* What follows the prefix, or NULL. */
static const char *after_prefix(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix)
            return NULL;
    return text;
}

static const char *value_of(char *const *environment, const char *name_and_sign)
{
    for (; *environment; environment++)
        if (after_prefix(*environment, name_and_sign))
            return after_prefix(*environment, name_and_sign);
    return "";
}

static bool is_white_space(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

/* Unquotes a word as dc_options_apply_all does, keeps its start, and returns what follows. */
static const char *take_word(const char *text, char word[LONGEST_WORD])
{
    size_t length = 0;
    for (char quote = '\0'; *text && (quote || !is_white_space(*text)); text++) {
        bool is_escape = *text == '\\' && text[1];
        text += is_escape;
        if (!is_escape && *text == quote)
            quote = '\0';
        else if (!is_escape && !quote && (*text == '"' || *text == '\''))
            quote = *text;
        else if (length < LONGEST_WORD - 1)
            word[length++] = *text;
    }
    word[length] = '\0';
    return *text ? text + 1 : text;
}

static uint32_t last_seed_in(const char *words, uint32_t seed)
{
    while (*words) {
        char word[LONGEST_WORD];
        words = take_word(words, word);
        const char *digit = after_prefix(word, "--fill-seed=");
        if (!digit)
            continue;
        for (seed = 0; *digit >= '0' && *digit <= '9'; digit++)
            seed = seed * 10 + (uint32_t)(*digit - '0');
    }
    return seed;
}

uint32_t dc_seed_in_environment(char *const *environment)
{
    uint32_t users = last_seed_in(value_of(environment, DC_OPTIONS_VARIABLE "="), 0);
    return last_seed_in(value_of(environment, DC_RUN_VARIABLE "="), users);
}

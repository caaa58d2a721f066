/* Merged results for a terminal. */
#include "results.h"

/* Frees the phrase. */
static void put_line(FILE *output, const char *start, char *phrase)
{
    fputs(start, output);
    dc_put_printable(output, phrase, strlen(phrase));
    fputc('\n', output);
    free(phrase);
}

static void put_passage(FILE *output, const struct dc_passage *passage, const char *indent)
{
    for (const char *line = passage->text; *line;) {
        size_t length = strcspn(line, "\n");
        put_line(output, indent, xstrndup(line, length));
        line += length + (line[length] != '\0');
    }
    for (size_t i = 0; i < passage->count; i++)
        put_line(output, i ? "     by " : "     at ", dc_phrase_call(&passage->items[i]));
}

void dc_write_text(FILE *output, const struct dc_results *results)
{
    for (size_t number = 0; number < results->count; number++) {
        const struct dc_group *group = results->items[number];
        fprintf(output, "%zu. ", number + 1);
        put_line(output, "", dc_phrase_group(group));
        for (size_t i = 0; i < group->count; i++) {
            const struct dc_merged_error *error = group->items[i];
            for (size_t part = 0; part < error->count; part++)
                put_passage(output, &error->items[part], part ? "   " : "  ");
            put_line(output, "   ", dc_phrase_count(error));
            fputc('\n', output);
        }
    }
    put_line(output, "ERROR SUMMARY: ", dc_phrase_totals(results));
}

/* Merged results as one page, with source lines. It has no scripts, and loads nothing. */
#include "results.h"

#include "runtime/base/text.h"
#include "tools/reporter/xml-text.h"

#include <libxml/xmlwriter.h>
#include <sys/stat.h>

#define LINES_AROUND 3
#define MAX_LINE_LENGTH 240
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char style[] =
    ":root { color-scheme: light dark; --faint: #8882; --bad: #d33 }"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto;"
    " padding: 0 1rem; overflow-wrap: anywhere }"
    "h2 { font-size: 1.1rem; margin-top: 2.5rem } h3 { font-size: 1rem; margin: 0 }"
    "article { border-left: 4px solid var(--bad); padding: .2rem 1rem; margin: 1rem 0 }"
    "pre, summary, .call { font: 13px/1.5 ui-monospace, monospace }"
    "pre { margin: .6rem 0 .2rem; white-space: pre-wrap } summary { cursor: pointer }"
    "details, .call { margin-left: 1rem } .call { padding-left: 1.06em }"
    ".source { background: var(--faint); padding: .4rem; margin: .2rem 0; tab-size: 4;"
    " white-space: pre; overflow-x: auto }"
    "mark { background: #f443; color: inherit } .count { opacity: .75; margin: .2rem 0 .6rem }";

static xmlTextWriter *writer;

static void begin(const char *name, const char *class)
{
    xmlTextWriterStartElement(writer, BAD_CAST name);
    if (class)
        xmlTextWriterWriteAttribute(writer, BAD_CAST "class", BAD_CAST class);
}

static void attribute(const char *name, const char *value)
{
    xmlTextWriterWriteAttribute(writer, BAD_CAST name, BAD_CAST value);
}

static void end(void)
{
    xmlTextWriterFullEndElement(writer);
}

static void end_with(const char *text)
{
    char *legal = dc_xml_legal_text(text);
    xmlTextWriterWriteString(writer, BAD_CAST legal);
    free(legal);
    end();
}

static void end_with_phrase(char *phrase)
{
    end_with(phrase);
    free(phrase);
}

static FILE *open_source(const struct dc_call *call)
{
    struct stat file;
    if (!call->file || !call->line)
        return NULL;
    char *path = concat(*call->file == '/' ? "" : dc_source_root, call->file, NULL);
    FILE *source = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? fopen(path, "re") : NULL;
    free(path);
    return source;
}

static void put_source(FILE *source, unsigned wanted)
{
    char *line = NULL;
    size_t room = 0;
    begin("pre", "source");
    for (unsigned number = 1; number <= wanted + LINES_AROUND && getline(&line, &room, source) >= 0;
         number++) {
        if (number + LINES_AROUND < wanted)
            continue;
        const char *text = line + dc_starts_with(line, BYTE_ORDER_MARK) * strlen(BYTE_ORDER_MARK);
        int length = (int)dc_min(strcspn(text, "\r\n"), MAX_LINE_LENGTH);
        begin(number == wanted ? "mark" : "span", NULL);
        end_with_phrase(xasprintf("%6u  %.*s\n", number, length, text));
    }
    end();
    free(line);
}

static void put_stack(const struct dc_passage *passage)
{
    bool is_first_source = true;
    for (size_t i = 0; i < passage->count; i++) {
        const struct dc_call *call = &passage->items[i];
        FILE *source = open_source(call);
        if (source) {
            begin("details", NULL);
            if (is_first_source)
                attribute("open", "");
            is_first_source = false;
        }
        begin(source ? "summary" : "div", source ? NULL : "call");
        end_with_phrase(dc_phrase_call(call));
        if (source) {
            put_source(source, call->line);
            fclose(source);
            end();
        }
    }
}

static void put_error(const struct dc_merged_error *error)
{
    begin("article", NULL);
    for (size_t i = 0; i < error->count; i++) {
        begin(i ? "pre" : "h3", NULL);
        end_with(error->items[i].text);
        if (i == 0) {
            begin("p", "count");
            end_with_phrase(dc_phrase_count(error));
        }
        put_stack(&error->items[i]);
    }
    end();
}

static void put_head(void)
{
    begin("head", NULL);
    xmlTextWriterWriteRaw(writer,
                          BAD_CAST "<meta charset=\"utf-8\"/>"
                                   "<meta name=\"viewport\" content=\"width=device-width\"/>"
                                   "<meta http-equiv=\"Content-Security-Policy\""
                                   " content=\"default-src 'none'; style-src 'unsafe-inline'\"/>"
                                   "<title>defcheck results</title>");
    begin("style", NULL);
    end_with(style);
    end();
}

static void put_contents(const struct dc_results *results)
{
    begin("ol", NULL);
    for (size_t i = 0; i < results->count; i++) {
        begin("li", NULL);
        begin("a", NULL);
        xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "href", "#group-%zu", i + 1);
        end_with_phrase(dc_phrase_group(results->items[i]));
        end();
    }
    end();
}

void dc_write_html(FILE *output, const struct dc_results *results)
{
    fputs("<!DOCTYPE html>\n", output);
    writer = xmlNewTextWriter(xmlOutputBufferCreateFile(output, NULL));
    begin("html", NULL);
    attribute("lang", "en");
    put_head();
    begin("body", NULL);
    begin("h1", NULL);
    end_with("defcheck results");
    begin("p", NULL);
    end_with_phrase(dc_phrase_totals(results));
    put_contents(results);
    for (size_t number = 0; number < results->count; number++) {
        const struct dc_group *group = results->items[number];
        begin("h2", NULL);
        xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "id", "group-%zu", number + 1);
        end_with_phrase(dc_phrase_group(group));
        for (size_t i = 0; i < group->count; i++)
            put_error(group->items[i]);
    }
    xmlTextWriterEndDocument(writer);
    xmlFreeTextWriter(writer);
}

#include "xml-output.h"

#include "xml-text.h"

#include "runtime/options/options.h"

#include <inttypes.h>
#include <libxml/xmlwriter.h>
#include <sys/stat.h>
#include <time.h>

#define FOOTER "</valgrindoutput>\n"
#define NEW_FOLDER_MODE 0755

struct dc_shared_file dc_xml_file = {.footer = FOOTER};
struct dc_shared_file dc_results_file = {.footer = FOOTER};

static char *results_path, *header;
static uint64_t process_id;
static struct timespec started;
static xmlBufferPtr pending;
static xmlTextWriterPtr writer;

static void begin_fragment(void)
{
    pending = xmlBufferCreate();
    writer = xmlNewTextWriterMemory(pending, 0);
    xmlTextWriterSetIndent(writer, 1);
    xmlTextWriterSetIndentString(writer, BAD_CAST "  ");
}

static char *end_fragment(void)
{
    xmlFreeTextWriter(writer);
    char *fragment = xstrdup((const char *)xmlBufferContent(pending));
    xmlBufferFree(pending);
    return fragment;
}

static void write_fragment(void)
{
    char *fragment = end_fragment();
    dc_shared_file_add(&dc_xml_file, "", fragment);
    dc_shared_file_add(&dc_results_file, "", fragment);
    free(fragment);
}

static void begin(const char *name)
{
    xmlTextWriterStartElement(writer, BAD_CAST name);
}

static void end(void)
{
    xmlTextWriterFullEndElement(writer);
}

static void text_element(const char *name, const char *text)
{
    if (!text)
        return;
    char *legal = dc_xml_legal_text(text);
    xmlTextWriterWriteElement(writer, BAD_CAST name, BAD_CAST legal);
    free(legal);
}

static void number_element(const char *name, uint64_t number)
{
    xmlTextWriterWriteFormatElement(writer, BAD_CAST name, "%" PRIu64, number);
}

/* Unique also among the processes that share a file. */
static void unique_element(uint64_t context)
{
    xmlTextWriterWriteFormatElement(writer, BAD_CAST "unique", "0x%" PRIx64,
                                    process_id << 32 | context);
}

static void status_element(const char *state)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long ms =
        (now.tv_sec - started.tv_sec) * 1000LL + (now.tv_nsec - started.tv_nsec) / 1000000;
    begin("status");
    text_element("state", state);
    xmlTextWriterWriteFormatElement(writer, BAD_CAST "time", "%02lld:%02lld:%02lld:%02lld.%03lld",
                                    ms / 86400000, ms / 3600000 % 24, ms / 60000 % 60,
                                    ms / 1000 % 60, ms % 1000);
    end();
}

static void arguments_element(void)
{
    begin("args");
    begin("vargv");
    text_element("exe", "defcheck");
    end();
    begin("argv");
    char *path = xasprintf("/proc/%" PRIu64 "/cmdline", process_id);
    FILE *command_line = fopen(path, "re");
    char *argument = NULL;
    size_t capacity = 0;
    for (const char *name = "exe";
         command_line && getdelim(&argument, &capacity, '\0', command_line) > 0; name = "arg")
        text_element(name, argument);
    if (command_line)
        fclose(command_line);
    free(argument);
    free(path);
    end();
    end();
}

void dc_results_begin(void)
{
    if (!results_path || dc_results_file.path)
        return;
    char *folder = xstrndup(results_path, (size_t)(lbasename(results_path) - results_path));
    mkdir(folder, NEW_FOLDER_MODE);
    free(folder);
    dc_shared_file_open(&dc_results_file, results_path);
    dc_shared_file_add(&dc_results_file, header, "");
}

void dc_xml_start(const char *path, const char *results, uint64_t pid, uint64_t parent)
{
    dc_shared_file_open(&dc_xml_file, path);
    dc_shared_file_open(&dc_results_file, NULL);
    free(results_path);
    results_path = results ? xstrdup(results) : NULL;
    if (!path && !results)
        return;
    process_id = pid;
    clock_gettime(CLOCK_MONOTONIC, &started);
    begin_fragment();
    number_element("protocolversion", 4);
    text_element("protocoltool", "memcheck");
    begin("preamble");
    text_element("line", "defcheck " PACKAGE_VERSION);
    end();
    number_element("pid", pid);
    number_element("ppid", parent);
    text_element("tool", "memcheck");
    text_element("usercomment", dc_options.xml_user_comment);
    arguments_element();
    status_element("RUNNING");
    char *opening = end_fragment();
    free(header);
    header = concat("<?xml version=\"1.0\"?>\n<valgrindoutput>\n", opening, NULL);
    dc_shared_file_add(&dc_xml_file, header, "");
    free(opening);
}

static void frame_element(const struct dc_frame *frame)
{
    const struct dc_location *location = frame->location;
    begin("frame");
    xmlTextWriterWriteFormatElement(writer, BAD_CAST "ip", "0x%" PRIX64, frame->address);
    text_element("obj", *location->module ? location->module : NULL);
    text_element("fn", location->function);
    if (location->file) {
        const char *file = lbasename(location->file);
        char *directory = xstrndup(location->file, dc_max(file - location->file, 1) - 1);
        text_element("dir", *directory ? directory : NULL);
        free(directory);
        text_element("file", file);
        number_element("line", location->line);
    }
    end();
}

static void stack_element(const struct dc_trace *trace)
{
    size_t depth = dc_trace_shown_depth(trace);
    if (!depth)
        return;
    begin("stack");
    for (size_t i = 0; i < depth; i++)
        frame_element(&trace->items[i]);
    end();
}

static void headline_element(const struct dc_finding *finding)
{
    if (strcmp(finding->suppression_kind, "Leak") != 0) {
        text_element("what", finding->items[0].text);
        return;
    }
    begin("xwhat");
    text_element("text", finding->items[0].text);
    number_element("leakedbytes", finding->bytes);
    number_element("leakedblocks", finding->blocks);
    end();
}

static void suppression_element(const struct dc_finding *finding, const char *text)
{
    char *lines = xstrdup(text);
    char *rest = lines;
    strsep(&rest, "\n");
    begin("suppression");
    text_element("sname", strsep(&rest, "\n") + strlen(DC_SUPPRESSION_INDENT));
    text_element("skind", strsep(&rest, "\n") + strlen(DC_SUPPRESSION_INDENT));
    if (finding->suppression_detail)
        text_element("skaux", strsep(&rest, "\n") + strlen(DC_SUPPRESSION_INDENT));
    for (char *frame; (frame = strsep(&rest, "\n")) && *frame != '}';) {
        frame += strlen(DC_SUPPRESSION_INDENT);
        const char *type = strsep(&frame, ":");
        begin("sframe");
        text_element(type, frame);
        end();
    }
    text_element("rawtext", text);
    end();
    free(lines);
}

void dc_xml_add_finding(const struct dc_finding *finding, uint64_t context, const char *suppression)
{
    dc_results_begin();
    if (!dc_xml_file.path && !dc_results_file.path)
        return;
    begin_fragment();
    begin("error");
    unique_element(context);
    number_element("tid", finding->thread == process_id ? 1 : finding->thread);
    text_element("kind", finding->kind);
    headline_element(finding);
    stack_element(&finding->items[0]);
    for (size_t i = 1; i < finding->count; i++) {
        text_element("auxwhat", finding->items[i].text);
        stack_element(&finding->items[i]);
    }
    if (suppression)
        suppression_element(finding, suppression);
    end();
    write_fragment();
}

static void suppression_count_element(const struct dc_suppression *suppression, void *unused)
{
    (void)unused;
    begin("pair");
    number_element("count", suppression->errors);
    text_element("name", suppression->name);
    end();
}

void dc_xml_finish(const struct dc_contexts *contexts)
{
    if (!dc_xml_file.path && !dc_results_file.path)
        return;
    begin_fragment();
    status_element("FINISHED");
    begin("errorcounts");
    for (size_t i = 0; i < contexts->count; i++) {
        if (!contexts->items[i].report || !contexts->items[i].errors)
            continue;
        begin("pair");
        number_element("count", contexts->items[i].errors);
        unique_element(i);
        end();
    }
    end();
    begin("suppcounts");
    dc_suppressions_for_each_used(suppression_count_element, NULL);
    end();
    write_fragment();
}

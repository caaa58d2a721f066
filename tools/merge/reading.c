/* Reads Valgrind's XML protocol, as defcheck and Memcheck write it. */
#include "results.h"

#include <error.h>
#include <libxml/xmlreader.h>

/* Of defcheck's numbers for errors, the high half is the process's id. */
#define PROCESS_SHIFT 32

static bool is_named(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

static xmlNode *next_named(xmlNode *node, const char *name)
{
    while (node && !is_named(node, name))
        node = node->next;
    return node;
}

static xmlNode *child(const xmlNode *parent, const char *name)
{
    return parent ? next_named(parent->children, name) : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `node` is the name of a new variable. */
#define FOR_EACH_CHILD(node, parent, name) \
    for (xmlNode *node = child(parent, name); node; node = next_named(node->next, name))
/* NOLINTEND(bugprone-macro-parentheses) */

/* "" for no node. Equal texts are stored once, since thousands of files may repeat them. */
static const char *text_of(const xmlNode *node)
{
    static xmlDict *texts;
    texts = texts ? texts : xmlDictCreate();
    xmlChar *content = node ? xmlNodeGetContent(node) : NULL;
    const xmlChar *text = xmlDictLookup(texts, content ? content : BAD_CAST "", -1);
    xmlFree(content);
    return text ? (const char *)text : "";
}

static uint64_t number_of(const xmlNode *node)
{
    return strtoull(text_of(node), NULL, 0);
}

static struct dc_call read_call(const xmlNode *frame)
{
    const char *folder = text_of(child(frame, "dir")), *file = text_of(child(frame, "file"));
    return (struct dc_call){
        .function = text_of(child(frame, "fn")),
        .module = text_of(child(frame, "obj")),
        .file = *file ? concat(folder, *folder ? "/" : "", file, NULL) : NULL,
        .line = (unsigned)number_of(child(frame, "line")),
        .address = number_of(child(frame, "ip")),
    };
}

static struct dc_merged_error read_error(const xmlNode *element)
{
    struct dc_merged_error error = {.kind = text_of(child(element, "kind"))};
    for (const xmlNode *node = element->children; node; node = node->next) {
        if (is_named(node, "what") || is_named(node, "auxwhat"))
            DC_APPEND(error)->text = text_of(node);
        else if (is_named(node, "xwhat") || is_named(node, "xauxwhat"))
            DC_APPEND(error)->text = text_of(child(node, "text"));
        else if (is_named(node, "stack") && error.count)
            FOR_EACH_CHILD(frame, node, "frame")
            {
                *DC_APPEND(error.items[error.count - 1]) = read_call(frame);
            }
    }
    return error;
}

static char *read_command(const xmlNode *root)
{
    struct dc_buffer command;
    const xmlNode *arguments = child(child(root, "args"), "argv");
    fputs(text_of(child(arguments, "exe")), dc_buffer_open(&command));
    FOR_EACH_CHILD(argument, arguments, "arg")
    {
        fprintf(command.stream, " %s", text_of(argument));
    }
    return dc_buffer_close(&command);
}

static void read_counts(const xmlNode *root, struct dc_map *counts)
{
    FOR_EACH_CHILD(list, root, "errorcounts")
    {
        FOR_EACH_CHILD(pair, list, "pair")
        {
            uint64_t *count = dc_map_obtain(counts, text_of(child(pair, "unique")), sizeof *count);
            *count = number_of(child(pair, "count"));
        }
    }
}

/* A process that was killed gave no counts. Two kinds of leak are shown without being errors. */
static uint64_t count_of(const xmlNode *element, struct dc_map *counts)
{
    const uint64_t *count = dc_map_find(counts, text_of(child(element, "unique")));
    const char *kind = text_of(child(element, "kind"));
    if (count)
        return *count;
    return strcmp(kind, "Leak_StillReachable") != 0 && strcmp(kind, "Leak_IndirectlyLost") != 0;
}

static void add_command(struct dc_merged_error *error, const char *command)
{
    for (size_t i = 0; i < error->commands.count; i++)
        if (strcmp(error->commands.items[i], command) == 0)
            return;
    *DC_APPEND(error->commands) = command;
}

static bool has_finished(const xmlNode *root)
{
    FOR_EACH_CHILD(status, root, "status")
    {
        if (strcmp(text_of(child(status, "state")), "FINISHED") == 0)
            return true;
    }
    return false;
}

static void read_run(struct dc_results *results, const xmlNode *root)
{
    static struct dc_map counts;
    const char *command = read_command(root);
    read_counts(root, &counts);
    results->files++;
    results->unfinished_files += !has_finished(root);
    FOR_EACH_CHILD(element, root, "error")
    {
        struct dc_merged_error read = read_error(element);
        if (!read.count)
            DC_APPEND(read)->text = read.kind;
        struct dc_merged_error *merged = dc_merge_error(results, &read);
        uint64_t process = (uint64_t)results->files << PROCESS_SHIFT |
                           number_of(child(element, "unique")) >> PROCESS_SHIFT;
        uint64_t count = count_of(element, &counts);
        results->contexts += count && !merged->errors;
        results->errors += count;
        merged->errors += count;
        merged->leaked_bytes += number_of(child(child(element, "xwhat"), "leakedbytes"));
        merged->processes += merged->last_process != process;
        merged->last_process = process;
        add_command(merged, command);
    }
    dc_map_clear(&counts);
}

bool dc_read_results(struct dc_results *results, const char *path)
{
    xmlDoc *document =
        xmlReadFile(path, NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    const xmlError *mistake = xmlGetLastError();
    bool is_usable = root && is_named(root, "valgrindoutput") && !document->intSubset;
    if (is_usable)
        read_run(results, root);
    else if (!document && mistake)
        error(0, 0, "%s:%d: %.*s", path, mistake->line, (int)strcspn(mistake->message, "\n"),
              mistake->message);
    else
        error(0, 0, "%s: this is not the XML of defcheck or Memcheck", path);
    xmlFreeDoc(document);
    return is_usable;
}

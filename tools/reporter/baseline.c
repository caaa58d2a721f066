#include "baseline.h"

#include "line-reader.h"
#include "source-lines.h"

#include "runtime/options/options.h"

#include <ctype.h>
#include <inttypes.h>

#define HEADER_PREFIX "# defcheck baseline, version "
#define FORMAT_VERSION "1"
#define HEADER HEADER_PREFIX FORMAT_VERSION "\n"
#define NO_FINGERPRINT "-"

/* How many sites share a signature (kind, parameter and functions). */
struct site_count {
    unsigned all;
    unsigned without_fingerprint;
};

struct dc_shared_file dc_saved_baseline = {.footer = ""};

static struct dc_map loaded_entries;
static struct dc_map loaded_signatures;

/* Of this process. */
static struct dc_map known_sites;
static struct dc_map occurrences;
static struct dc_map allowances_used;

static void squeeze_spaces(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (!isspace((unsigned char)*from))
            *to++ = *from;
        else if (to > text && to[-1] != ' ')
            *to++ = ' ';
    *to = '\0';
}

static void load_entry(struct dc_line_reader *reader, char *line)
{
    char fingerprint[9];
    int signature_start = 0;
    squeeze_spaces(line);
    if (sscanf(line, "%*[0-9] %8[-0-9a-f]%*[ ]%n", fingerprint, &signature_start) != 1 ||
        !signature_start || !strstr(line, " at"))
        DC_REJECT_LINE(reader, "expected 'NUMBER FINGERPRINT KIND at FUNCTIONS', not '%.80s'",
                       line);
    if (dc_map_find(&loaded_entries, line))
        return;
    dc_map_obtain(&loaded_entries, line, 0);
    struct site_count *sites =
        dc_map_obtain(&loaded_signatures, line + signature_start, sizeof *sites);
    sites->all++;
    sites->without_fingerprint += strcmp(fingerprint, NO_FINGERPRINT) == 0;
}

void dc_baseline_load(const char *name)
{
    struct dc_line_reader *reader = dc_lines_open(name);
    char *line = dc_lines_next(reader);
    if (line)
        squeeze_spaces(line);
    if (!line || !dc_starts_with(line, HEADER_PREFIX))
        DC_REJECT_LINE(reader, "this is not a baseline; make one with --save-baseline");
    if (strcmp(line + strlen(HEADER_PREFIX), FORMAT_VERSION) != 0)
        DC_REJECT_LINE(reader,
                       "this defcheck reads version " FORMAT_VERSION " of baselines, not %.20s",
                       line + strlen(HEADER_PREFIX));
    while ((line = dc_lines_next_content(reader)))
        load_entry(reader, line);
    dc_lines_close(reader);
}

void dc_baseline_start(const char *save_path)
{
    dc_map_clear(&known_sites);
    dc_map_clear(&occurrences);
    dc_map_clear(&allowances_used);
    dc_shared_file_open(&dc_saved_baseline, save_path);
    dc_shared_file_add(&dc_saved_baseline, HEADER, "");
}

/* Without what a rebuild changes: a clone's suffix (.isra.0), a library's version. */
static void write_stable_name(FILE *signature, const struct dc_location *location)
{
    const char *name = location->symbol ? location->symbol : lbasename(location->module);
    fputs(location->symbol ? " " : " ?", signature);
    dc_put_printable(signature, name, strcspn(name, "."));
}

struct identity {
    char *signature;
    char *site; /* tells apart the errors of this run that share a signature */
    char fingerprint[9];
};

static struct identity identify(const struct dc_finding *finding, const struct dc_trace *trace)
{
    struct dc_buffer signature;
    struct dc_buffer site;
    const char *detail = finding->suppression_detail ? finding->suppression_detail : "";
    fprintf(dc_buffer_open(&signature), "%s %s at", finding->suppression_kind, detail);
    fprintf(dc_buffer_open(&site), "%s %s", finding->suppression_kind, detail);
    uint32_t fingerprint = 0;
    for (size_t i = 0, taken = 0, depth = dc_trace_depth(trace);
         i < depth && taken < DC_CONTEXT_FRAMES; i++) {
        const struct dc_location *location = trace->items[i].location;
        if (dc_is_in_libc(location))
            continue;
        taken++;
        write_stable_name(signature.stream, location);
        write_stable_name(site.stream, location);
        if (location->file)
            fprintf(site.stream, " %s:%u", location->file, location->line);
        else
            fprintf(site.stream, " %s+%" PRIx64, location->module, location->offset);
        uint32_t line_hash = dc_source_line_hash(location);
        if (line_hash)
            fingerprint = fingerprint * 31 + line_hash;
    }
    struct identity identity = {dc_buffer_close(&signature), dc_buffer_close(&site),
                                NO_FINGERPRINT};
    squeeze_spaces(identity.signature);
    if (fingerprint)
        snprintf(identity.fingerprint, sizeof identity.fingerprint, "%08" PRIx32, fingerprint);
    return identity;
}

static unsigned count_one_more(struct dc_map *counts, const char *key)
{
    return ++*(unsigned *)dc_map_obtain(counts, key, sizeof(unsigned));
}

/* Where either run lacked the source, as many sites are hidden as the baseline has. */
static bool is_within_allowance(const struct identity *identity)
{
    const struct site_count *sites = dc_map_find(&loaded_signatures, identity->signature);
    bool has_fingerprint = strcmp(identity->fingerprint, NO_FINGERPRINT) != 0;
    return sites && count_one_more(&allowances_used, identity->signature) <=
                        (has_fingerprint ? sites->without_fingerprint : sites->all);
}

static bool note_new_site(const struct identity *identity, bool is_saved)
{
    char *unnumbered = concat(identity->fingerprint, " ", identity->signature, NULL);
    char *entry = xasprintf("%u %s", count_one_more(&occurrences, unnumbered), unnumbered);
    char *line = concat(entry, "\n", NULL);
    if (is_saved)
        dc_shared_file_add(&dc_saved_baseline, HEADER, line);
    bool has_fingerprint = strcmp(identity->fingerprint, NO_FINGERPRINT) != 0;
    bool is_known =
        (has_fingerprint && dc_map_find(&loaded_entries, entry)) || is_within_allowance(identity);
    free(line);
    free(entry);
    free(unnumbered);
    return is_known;
}

static bool note(const struct dc_finding *finding, const struct dc_trace *trace, bool is_saved)
{
    struct identity identity = identify(finding, trace);
    bool *is_known = dc_map_find(&known_sites, identity.site);
    if (!is_known) {
        is_known = dc_map_obtain(&known_sites, identity.site, sizeof *is_known);
        *is_known = note_new_site(&identity, is_saved);
    }
    free(identity.signature);
    free(identity.site);
    return *is_known;
}

bool dc_baseline_note(const struct dc_finding *finding)
{
    if (!dc_options.baseline && !dc_options.save_baseline)
        return false;
    const struct dc_trace *trace = &finding->items[0];
    struct dc_trace whole = dc_trace_with_own_frames(trace);
    bool is_known = note(finding, trace, true);
    return (trace->own_count && note(finding, &whole, false)) || is_known;
}

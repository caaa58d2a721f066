#include "source-lines.h"

#include <ctype.h>
#include <sys/stat.h>

struct source {
    bool is_read;
    uint32_t *items;
    size_t count;
};

static bool is_as_built(const struct dc_location *location)
{
    struct stat source;
    struct stat module;
    return stat(location->file, &source) == 0 && S_ISREG(source.st_mode) &&
           stat(location->module, &module) == 0 && source.st_mtime <= module.st_mtime;
}

/* Baselines store these hashes, so the function is fixed: CRC-32 as libiberty computes it. */
static void hash_lines(struct source *source, FILE *stream)
{
    uint32_t hash = UINT32_MAX;
    for (int character; (character = getc_unlocked(stream)) != EOF;) {
        if (character == '\n') {
            *DC_APPEND(*source) = hash;
            hash = UINT32_MAX;
        } else if (!isspace(character)) {
            hash = xcrc32(&(unsigned char){(unsigned char)character}, 1, hash);
        }
    }
    *DC_APPEND(*source) = hash;
}

uint32_t dc_source_line_hash(const struct dc_location *location)
{
    static struct dc_map sources;
    if (!location->file || !location->line)
        return 0;
    struct source *source = dc_map_obtain(&sources, location->file, sizeof *source);
    FILE *stream = !source->is_read && is_as_built(location) ? fopen(location->file, "re") : NULL;
    source->is_read = true;
    if (stream) {
        hash_lines(source, stream);
        fclose(stream);
    }
    return location->line <= source->count ? source->items[location->line - 1] : 0;
}

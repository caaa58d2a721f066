#include "support.h"

#include <ctype.h>

struct entry {
    const char *key;
    max_align_t value[];
};

void *dc_grown(void *items, size_t count, size_t item_size)
{
    bool is_full = (count & (count - 1)) == 0;
    if (is_full)
        items = xrealloc(items, (count ? 2 * count : 1) * item_size);
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

static hashval_t hash_entry(const void *entry)
{
    return htab_hash_string(((const struct entry *)entry)->key);
}

static int entry_has_key(const void *entry, const void *key)
{
    return strcmp(((const struct entry *)entry)->key, key) == 0;
}

void *dc_map_find(struct dc_map *map, const char *key)
{
    struct entry *entry =
        map->table ? htab_find_with_hash(map->table, key, htab_hash_string(key)) : NULL;
    return entry ? entry->value : NULL;
}

void *dc_map_obtain(struct dc_map *map, const char *key, size_t value_size)
{
    if (!map->table)
        map->table = htab_create(16, hash_entry, entry_has_key, free);
    struct entry **slot =
        (struct entry **)htab_find_slot_with_hash(map->table, key, htab_hash_string(key), INSERT);
    if (!*slot) {
        size_t key_size = strlen(key) + 1;
        *slot = xcalloc(1, sizeof **slot + value_size + key_size);
        (*slot)->key = memcpy((char *)(*slot)->value + value_size, key, key_size);
    }
    return (*slot)->value;
}

void dc_map_clear(struct dc_map *map)
{
    if (map->table)
        htab_empty(map->table);
}

FILE *dc_buffer_open(struct dc_buffer *buffer)
{
    buffer->stream = open_memstream(&buffer->data, &buffer->length);
    if (!buffer->stream)
        xmalloc_failed(BUFSIZ);
    return buffer->stream;
}

char *dc_buffer_close(struct dc_buffer *buffer)
{
    if (fclose(buffer->stream) != 0)
        xmalloc_failed(buffer->length);
    return buffer->data;
}

void dc_put_printable(FILE *stream, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        putc_unlocked(iscntrl((unsigned char)text[i]) ? '?' : text[i], stream);
}

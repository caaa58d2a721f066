#include "known-plans.h"

#include "elf-file.h"

#include <string.h>

static bool find_build_id(const uint8_t *notes, size_t size, size_t alignment, uint8_t *id)
{
    for (size_t at = 0; dc_file_holds(size, at, sizeof(ElfW(Nhdr)));) {
        ElfW(Nhdr) note;
        memcpy(&note, notes + at, sizeof note);
        size_t name = at + sizeof note, value = dc_round_up(name + note.n_namesz, alignment);
        if (note.n_namesz > size || !dc_file_holds(size, value, note.n_descsz))
            return false;
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU &&
            memcmp(notes + name, ELF_NOTE_GNU, sizeof ELF_NOTE_GNU) == 0) {
            memcpy(id, notes + value, dc_min(note.n_descsz, DC_LONGEST_BUILD_ID));
            return true;
        }
        at = dc_round_up(value + note.n_descsz, alignment);
    }
    return false;
}

bool dc_module_key_of(const uint8_t *file, size_t size, struct dc_module_key *key)
{
    *key = (struct dc_module_key){.file_size = size};
    const ElfW(Phdr) *table = NULL;
    for (size_t i = 0, count = dc_file_segments(file, size, &table); i < count; i++)
        if (table[i].p_type == PT_NOTE &&
            dc_file_holds(size, table[i].p_offset, table[i].p_filesz) &&
            find_build_id(file + table[i].p_offset, table[i].p_filesz,
                          table[i].p_align == 8 ? 8 : 4, key->build_id))
            return true;
    return false;
}

const struct dc_known_plan *dc_known_plan_for(const uint8_t *file, size_t size)
{
    struct dc_module_key key;
    if (!dc_known_plans || !dc_module_key_of(file, size, &key))
        return NULL;
    const struct dc_known_plan *const *plan = dc_known_plans;
    while (*plan && memcmp(&(*plan)->key, &key, sizeof key) != 0)
        plan++;
    return *plan;
}

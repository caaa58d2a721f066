/* Whether the runtime can be preloaded into an ELF file. The file may hold anything. */
#include "program-file.h"

#include "runtime/base/gnu-hash.h"
#include "runtime/base/text.h"

#include <link.h>
#include <string.h>

#define MAX_SEGMENTS 32
#define MAX_DYNAMIC_ENTRIES 1024
#define MAX_CHAIN_LENGTH 256
#define MAX_IMPORTS 8192
#define NAME_SIZE 128

/* Our own header, from the linker. */
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

struct elf {
    int fd;
    ElfW(Ehdr) header;
    ElfW(Phdr) segments[MAX_SEGMENTS];
    size_t segment_count;
    uintptr_t strings, symbols, hashes; /* offsets in the file */
};

static bool fetch(const struct elf *elf, void *to, size_t size, uintptr_t offset)
{
    return dc_read_at(elf->fd, to, size, offset) == (long)size;
}

static const char *fetch_name(const struct elf *elf, char name[NAME_SIZE], uintptr_t offset)
{
    long length = dc_read_at(elf->fd, name, NAME_SIZE - 1, offset);
    name[dc_failed(length) ? 0 : length] = '\0';
    return name;
}

static const ElfW(Phdr) * find_segment(const struct elf *elf, uint32_t type)
{
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == type)
            return &elf->segments[i];
    return NULL;
}

static uintptr_t offset_of(const struct elf *elf, uintptr_t address)
{
    for (size_t i = 0; i < elf->segment_count; i++) {
        const ElfW(Phdr) *segment = &elf->segments[i];
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
            return segment->p_offset + address - segment->p_vaddr;
    }
    return 0;
}

static void for_each_dynamic_entry(struct elf *elf, struct dc_program *program,
                                   void (*visit)(struct elf *, struct dc_program *,
                                                 const ElfW(Dyn) *))
{
    const ElfW(Phdr) *segment = find_segment(elf, PT_DYNAMIC);
    ElfW(Dyn) entries[32] = {0};
    for (size_t first = 0; segment && first < MAX_DYNAMIC_ENTRIES; first += DC_COUNT(entries)) {
        long size = dc_read_at(elf->fd, entries, sizeof entries,
                               segment->p_offset + first * sizeof *entries);
        for (size_t i = 0; i < DC_COUNT(entries); i++) {
            if (size < (long)((i + 1) * sizeof *entries) || entries[i].d_tag == DT_NULL)
                return;
            visit(elf, program, &entries[i]);
        }
    }
}

static void refuse(struct dc_program *program, const char *obstacle)
{
    struct dc_text text = DC_TEXT(program->obstacle);
    dc_text_add(&text, obstacle);
    program->kind = DC_PROGRAM_UNCHECKABLE;
}

static void note_table(struct elf *elf, struct dc_program *program, const ElfW(Dyn) * entry)
{
    (void)program;
    if (entry->d_tag == DT_STRTAB)
        elf->strings = offset_of(elf, entry->d_un.d_ptr);
    else if (entry->d_tag == DT_SYMTAB)
        elf->symbols = offset_of(elf, entry->d_un.d_ptr);
    else if (entry->d_tag == DT_GNU_HASH)
        elf->hashes = offset_of(elf, entry->d_un.d_ptr);
}

static void examine_library(struct elf *elf, struct dc_program *program, const ElfW(Dyn) * entry)
{
    static const char *const sanitizers[] = {"libasan.so", "libtsan.so", "liblsan.so",
                                             "libclang_rt.asan", "libclang_rt.tsan"};
    if (entry->d_tag != DT_NEEDED || program->kind == DC_PROGRAM_UNCHECKABLE)
        return;
    char buffer[NAME_SIZE];
    const char *name = basename(fetch_name(elf, buffer, elf->strings + entry->d_un.d_val));
    if (strcmp(name, DC_RUNTIME_NAME) == 0)
        program->kind = DC_PROGRAM_CHECKED;
    for (size_t i = 0; i < DC_COUNT(sanitizers); i++)
        if (strncmp(name, sanitizers[i], strlen(sanitizers[i])) == 0)
            refuse(program, DC_SANITIZER_OBSTACLE);
}

static bool exports(const struct elf *elf, const char *name)
{
    struct dc_gnu_hash_table table = {0};
    if (!elf->hashes || !fetch(elf, &table, sizeof table, elf->hashes) || !table.bucket_count)
        return false;
    uint32_t hash = dc_gnu_hash(name), index = 0, link = 0;
    uintptr_t buckets = elf->hashes + dc_gnu_hash_buckets_offset(&table);
    uintptr_t links = buckets + table.bucket_count * sizeof index;
    fetch(elf, &index, sizeof index, buckets + hash % table.bucket_count * sizeof index);
    for (size_t step = 0; index && !(link & DC_GNU_HASH_ENDS_CHAIN) && step < MAX_CHAIN_LENGTH;
         step++, index++) {
        ElfW(Sym) symbol = {0};
        char found[NAME_SIZE];
        if (!fetch(elf, &link, sizeof link, links + (index - table.first_hashed) * sizeof link))
            return false;
        if (!((link ^ hash) & ~DC_GNU_HASH_ENDS_CHAIN) &&
            fetch(elf, &symbol, sizeof symbol, elf->symbols + index * sizeof symbol) &&
            strcmp(fetch_name(elf, found, elf->strings + symbol.st_name), name) == 0)
            return symbol.st_shndx != SHN_UNDEF;
    }
    return false;
}

/* Undefined symbols come before the hashed ones. */
static bool imports(const struct elf *elf, const char *name)
{
    struct dc_gnu_hash_table table = {0};
    ElfW(Sym) symbol = {0};
    char found[NAME_SIZE];
    fetch(elf, &table, sizeof table, elf->hashes);
    for (size_t i = 1; i < dc_min(table.first_hashed, MAX_IMPORTS); i++)
        if (fetch(elf, &symbol, sizeof symbol, elf->symbols + i * sizeof symbol) &&
            ELF32_ST_BIND(symbol.st_info) == STB_WEAK &&
            strcmp(fetch_name(elf, found, elf->strings + symbol.st_name), name) == 0)
            return true;
    return false;
}

static void examine_linking(struct elf *elf, struct dc_program *program)
{
#define NAME_OF(symbol) #symbol,
    static const char *const sanitizer_symbols[] = {DC_SANITIZER_SYMBOLS(NAME_OF)};
    for_each_dynamic_entry(elf, program, note_table);
    for_each_dynamic_entry(elf, program, examine_library);
    for (size_t i = 0; i < DC_COUNT(sanitizer_symbols); i++)
        if (exports(elf, sanitizer_symbols[i]))
            refuse(program, DC_SANITIZER_OBSTACLE);
    /* gcc's -static-libasan exports none of those. */
    if (exports(elf, "malloc") && imports(elf, "__sanitizer_symbolize_code"))
        refuse(program, DC_SANITIZER_OBSTACLE);
}

static void add_architecture(struct dc_text *text, const ElfW(Ehdr) * header)
{
    if (header->e_machine == EM_X86_64)
        dc_text_add(text, header->e_ident[EI_CLASS] == ELFCLASS64 ? "x86_64" : "x32");
    else if (header->e_machine == EM_386)
        dc_text_add(text, "i386");
    else if (header->e_machine == EM_ARM)
        dc_text_add(text, "32-bit ARM");
    else if (header->e_machine == EM_AARCH64)
        dc_text_add(text, "arm64");
    else
        dc_text_format(text, "ELF machine %u", header->e_machine);
}

static void refuse_architecture(struct dc_program *program, const ElfW(Ehdr) * header)
{
    struct dc_text text = DC_TEXT(program->obstacle);
    dc_text_add(&text, "it is built for another architecture (");
    add_architecture(&text, header);
    dc_text_add(&text, "), and this defcheck is for ");
    add_architecture(&text, &__ehdr_start);
    program->kind = DC_PROGRAM_UNCHECKABLE;
}

void dc_examine_elf(struct dc_program *program, int fd, bool is_dynamic_linker)
{
    struct elf elf = {.fd = fd};
    bool is_whole = fetch(&elf, &elf.header, sizeof elf.header, 0);
    if (is_whole && (elf.header.e_machine != __ehdr_start.e_machine ||
                     elf.header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS])) {
        refuse_architecture(program, &elf.header);
        return;
    }
    elf.segment_count = dc_min(elf.header.e_phnum, MAX_SEGMENTS);
    is_whole = is_whole && fetch(&elf, elf.segments, elf.segment_count * sizeof *elf.segments,
                                 elf.header.e_phoff);
    const ElfW(Phdr) *linker = find_segment(&elf, PT_INTERP);
    char name[NAME_SIZE];
    if (!is_whole)
        refuse(program, "the file is cut short");
    else if (!linker && !is_dynamic_linker)
        refuse(program, "it is statically linked, so defcheck cannot be preloaded into it; "
                        "link it dynamically");
    else if (linker && strstr(fetch_name(&elf, name, linker->p_offset), "ld-musl"))
        refuse(program, "it uses musl, and defcheck needs glibc");
    else
        examine_linking(&elf, program);
}

#include "late-sites.h"
#include "sizes.h"

#include "runtime/modules/libc.h"
#include "runtime/patch/elf-file.h"
#include "runtime/patch/patcher.h"
#include "runtime/patch/room.h"
#include "runtime/patch/stock.h"
#include "runtime/process/maps.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define JUMP 0xe9

/* Each takes a page, and is kept when its module goes. */
#define MOST_SITES 256

static struct late_site {
    uintptr_t start;
    uint8_t original[JUMP_SIZE], jump[JUMP_SIZE];
} late_sites[MOST_SITES];
static atomic_size_t site_count;

struct search {
    uintptr_t address;
    bool (*may_change)(const char *path);
    uintptr_t mapping_start;
    long fd;
};

/* Code that the program has made writable is the program's to change. */
static void open_if_it_holds(const struct dc_mapping *mapping, void *context)
{
    struct search *search = context;
    if (search->address - mapping->start >= mapping->end - mapping->start ||
        !mapping->is_readable || mapping->is_writable || *mapping->name != '/' ||
        !search->may_change(mapping->name) || !dc_failed(search->fd))
        return;
    search->mapping_start = mapping->start;
    search->fd = DC_SYSCALL(SYS_openat, AT_FDCWD, mapping->name, O_RDONLY | O_CLOEXEC);
}

static void plan_from_file(const struct search *search, uintptr_t bias, struct dc_plan *plan)
{
    struct stat status;
    long file = DC_SYSCALL(DC_SYS_FSTATAT, search->fd, "", &status, AT_EMPTY_PATH);
    if (!dc_failed(file))
        file = DC_SYSCALL(DC_SYS_MMAP, 0, status.st_size, PROT_READ, MAP_PRIVATE, search->fd, 0);
    if (dc_failed(file))
        return;
    const ElfW(Phdr) *table = NULL;
    size_t count = dc_file_segments((const uint8_t *)file, status.st_size, &table);
    for (size_t i = 0; i < count; i++) {
        struct dc_code code = {(const uint8_t *)file + table[i].p_offset, table[i].p_filesz,
                               bias + table[i].p_vaddr};
        if (table[i].p_type == PT_LOAD && table[i].p_flags & PF_X &&
            search->address - code.address < code.size &&
            dc_file_holds(status.st_size, table[i].p_offset, code.size))
            dc_plan_late_site(&code, search->address - code.address, plan);
    }
    DC_SYSCALL(SYS_munmap, file, status.st_size);
}

/* With one locked write to one cache line, another thread runs all of the old or of the new. */
static void replace(uintptr_t start, const uint8_t old[JUMP_SIZE], const uint8_t new[JUMP_SIZE])
{
    uintptr_t word = dc_min(start, dc_round_up(start + 1, CACHE_LINE) - sizeof(uint64_t));
    uint64_t before;
    memcpy(&before, (const void *)word, sizeof before);
    memcpy((uint8_t *)&before + (start - word), old, JUMP_SIZE);
    uint64_t after = before;
    memcpy((uint8_t *)&after + (start - word), new, JUMP_SIZE);
    __asm__ volatile("lock cmpxchg %2, (%1)" : "+a"(before) : "r"(word), "r"(after) : "memory");
}

static void withdraw(uintptr_t address, size_t size)
{
    for (size_t i = 0; i < site_count; i++)
        if (late_sites[i].start - address < size)
            replace(late_sites[i].start, late_sites[i].jump, late_sites[i].original);
}

static void divert(const struct dc_site *site, void (*entry)(void))
{
    uintptr_t end = site->start + JUMP_SIZE;
    const uint8_t *trampoline = dc_add_trampoline(site, entry);
    if (!trampoline || !dc_protect_code(site->start, end, PROT_READ | PROT_WRITE | PROT_EXEC))
        return;
    struct late_site *late = &late_sites[site_count];
    int32_t distance = (int32_t)((uintptr_t)trampoline - end);
    *late = (struct late_site){.start = site->start, .jump = {JUMP}};
    memcpy(late->jump + 1, &distance, sizeof distance);
    memcpy(late->original, site->original, JUMP_SIZE);
    site_count++;
    dc_withdraw_late_sites = withdraw;
    replace(site->start, late->original, late->jump);
    dc_protect_code(site->start, end, PROT_READ | PROT_EXEC);
}

void dc_divert_late(uintptr_t syscall, void (*entry)(void), bool (*may_change)(const char *path))
{
    /* A failure may have made a trampoline too, so tries are counted. */
    static atomic_bool is_busy;
    static size_t tries;
    const struct link_map *module = dc_link_map_at(syscall);
    if (!module || !dc_plan_late_site || atomic_exchange(&is_busy, true))
        return;
    struct dc_site site;
    struct dc_plan plan = {.sites = &site, .room = 1};
    struct search search = {syscall, may_change, 0, -1};
    if (tries < MOST_SITES)
        dc_for_each_mapping(open_if_it_holds, &search);
    if (!dc_failed(search.fd)) {
        plan_from_file(&search, module->l_addr, &plan);
        DC_SYSCALL(SYS_close, search.fd);
    }
    if (plan.count && site.start >= search.mapping_start) {
        tries++;
        divert(&site, entry);
    }
    is_busy = false;
}

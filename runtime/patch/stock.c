#include "stock.h"

#include "elf-file.h"
#include "patcher.h"
#include "room.h"
#include "stock-trampoline.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* Real modules have hundreds of bytes for each. */
#define BYTES_PER_SITE 32
#define SPARE_SITES 1024

#define HUGE_PAGE_SIZE ((size_t)2 << 20)

/* Entries are reused and never freed, as signal handlers read them. */
struct patched_segment {
    struct patched_segment *next;
    _Atomic size_t size; /* 0 while the entry is free */
    uintptr_t start;
    uint8_t *gate; /* a mapping of its own: the trampolines, the recipes and the sites follow */
    size_t mapping_size;
    const struct dc_recipe *recipes;
    const struct dc_stock_site *sites;
    size_t trampoline_count, site_count;
};

struct dc_stock_settings dc_stock_settings;
static struct patched_segment *_Atomic patched_segments;
static dc_stock_planner *plan_stock_code;

void dc_stock_start(const struct dc_stock_settings *settings)
{
    dc_stock_settings = *settings;
    plan_stock_code = (dc_stock_planner *)dc_planner_function("defcheck_plan_stock_code");
    dc_stock_trampolines_start();
}

static struct patched_segment *free_entry(void)
{
    struct patched_segment *entry = patched_segments;
    while (entry && entry->size)
        entry = entry->next;
    if (!entry && (entry = dc_allocate_forever(sizeof *entry))) {
        entry->next = patched_segments;
        patched_segments = entry;
    }
    return entry;
}

static uint8_t *trampoline_of(const struct patched_segment *patched, size_t recipe)
{
    return patched->gate + (1 + recipe) * dc_stock_trampoline_size;
}

static uintptr_t module_start(const struct dc_segment *segment)
{
    return segment->bias + dc_file_segment(segment->file, segment->file_size, PT_LOAD)->p_vaddr;
}

static void keep_sites_without_trampolines(struct dc_stock_plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->site_count; i++)
        if (dc_needs_no_trampoline(&plan->recipes[plan->sites[i].recipe]))
            plan->sites[kept++] = plan->sites[i];
    plan->site_count = kept;
}

/* With no room in reach, it keeps only the tables, and only of the sites that can do without. */
static bool make_mapping(struct patched_segment *patched, const struct dc_segment *segment,
                         struct dc_stock_plan *plan)
{
    size_t recipes_size = plan->recipe_count * sizeof *plan->recipes;
    patched->trampoline_count = plan->recipe_count;
    patched->mapping_size = (1 + plan->recipe_count) * dc_stock_trampoline_size + recipes_size +
                            plan->site_count * sizeof *plan->sites;
    patched->gate = dc_map_near(patched->start, patched->start + segment->header->p_filesz,
                                module_start(segment), patched->mapping_size);
    if (!patched->gate) {
        keep_sites_without_trampolines(plan);
        patched->trampoline_count = 0;
        patched->gate = plan->site_count ? dc_pages_map(patched->mapping_size) : NULL;
        if (!patched->gate)
            return false;
    }
    dc_write_stock_gate(patched->gate);
    for (size_t i = 0; i < patched->trampoline_count; i++)
        dc_write_stock_trampoline(trampoline_of(patched, i), &plan->recipes[i], patched->gate);
    uint8_t *tables = trampoline_of(patched, patched->trampoline_count);
    __builtin___clear_cache((char *)patched->gate, (char *)tables);
    patched->recipes = memcpy(tables, plan->recipes, recipes_size);
    patched->sites =
        memcpy(tables + recipes_size, plan->sites, plan->site_count * sizeof *plan->sites);
    patched->site_count = plan->site_count;
    return true;
}

/* One call for each run of pages costs less than a fault for each page. Old kernels refuse it. */
static void copy_pages_ahead(uintptr_t start, const struct dc_stock_plan *plan)
{
    for (size_t i = 0; i < plan->site_count;) {
        uintptr_t first = dc_round_down(start + plan->sites[i].offset, DC_PAGE_SIZE), end = first;
        for (; i < plan->site_count && start + plan->sites[i].offset < end + DC_PAGE_SIZE; i++)
            end = dc_round_up(start + plan->sites[i].offset + 1, DC_PAGE_SIZE);
        if (end - first > DC_PAGE_SIZE)
            DC_SYSCALL(SYS_madvise, first, end - first, MADV_POPULATE_WRITE);
    }
}

static const char *apply(const struct dc_segment *segment, struct dc_stock_plan *plan)
{
    static const char no_room[] = "there is no free memory near it";
    uintptr_t start = segment->bias + segment->header->p_vaddr;
    size_t size = segment->header->p_filesz;
    struct patched_segment *patched = free_entry();
    if (!patched)
        return no_room;
    patched->start = start;
    if (!make_mapping(patched, segment, plan))
        return no_room;
    /* It stays executable meanwhile, since this very code calls libc. */
    uintptr_t gate = (uintptr_t)patched->gate;
    if (!dc_protect_code(gate, gate + patched->mapping_size, PROT_READ | PROT_EXEC) ||
        !dc_protect_code(start, start + size, PROT_READ | PROT_WRITE | PROT_EXEC)) {
        dc_pages_unmap(patched->gate, patched->mapping_size);
        return "this system does not let its code be changed";
    }
    patched->size = size;
    copy_pages_ahead(start, plan);
    for (const struct dc_stock_site *site = plan->sites; site < plan->sites + plan->site_count;
         site++)
        dc_write_stock_site((uint8_t *)start + site->offset, &plan->recipes[site->recipe],
                            trampoline_of(patched, site->recipe), patched->gate);
    __builtin___clear_cache((char *)start, (char *)start + size);
    dc_protect_code(start, start + size, PROT_READ | PROT_EXEC);
    return patched->trampoline_count ? NULL : no_room;
}

static const char *patch_segment(const struct dc_segment *segment)
{
    size_t code_size = segment->header->p_filesz;
    struct dc_stock_plan plan = {.room = code_size / BYTES_PER_SITE + SPARE_SITES};
    size_t size = plan.room * (sizeof *plan.recipes + sizeof *plan.sites) + code_size / 8 + 1;
    if (!(plan.recipes = dc_pages_map(size)))
        return "there is not enough memory";
    plan.sites = (struct dc_stock_site *)(plan.recipes + plan.room);
    plan.targets = (uint8_t *)(plan.sites + plan.room);
    /* Its bits are set in no order. */
    if (code_size / 8 >= HUGE_PAGE_SIZE)
        DC_SYSCALL(SYS_madvise, dc_round_up((uintptr_t)plan.targets, DC_PAGE_SIZE),
                   code_size / 8 - DC_PAGE_SIZE, MADV_HUGEPAGE);
    const char *obstacle = plan_stock_code(segment, &plan);
    if (!obstacle && plan.site_count)
        obstacle = apply(segment, &plan);
    dc_pages_unmap(plan.recipes, size);
    return obstacle;
}

static bool map_file(int fd, bool paints_frames, struct dc_segment *segment)
{
    struct stat64 status;
    long file = DC_SYSCALL(DC_SYS_FSTATAT, fd, "", &status, AT_EMPTY_PATH);
    if (!dc_failed(file))
        file = DC_SYSCALL(DC_SYS_MMAP, 0, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (dc_failed(file))
        return false;
    *segment = (struct dc_segment){.file = (const uint8_t *)file,
                                   .file_size = status.st_size,
                                   .paints_frames = paints_frames,
                                   .is_debugged = dc_stock_settings.is_debugged};
    return true;
}

/* Steps the header through the file's executable segments, from NULL. */
static bool next_segment(struct dc_segment *segment)
{
    const ElfW(Phdr) *table = NULL;
    size_t count = dc_file_segments(segment->file, segment->file_size, &table);
    for (size_t i = segment->header ? segment->header - table + 1 : 0; i < count; i++)
        if (table[i].p_type == PT_LOAD && table[i].p_flags & PF_X) {
            segment->header = &table[i];
            return true;
        }
    return false;
}

const char *dc_patch_module(int fd, const struct link_map *module, bool paints_frames)
{
    struct dc_segment segment;
    if (!map_file(fd, paints_frames, &segment))
        return DC_UNREADABLE_FILE;
    segment.bias = module->l_addr;
    const ElfW(Phdr) *dynamic = dc_file_segment(segment.file, segment.file_size, PT_DYNAMIC);
    bool is_its_file = dynamic && segment.bias + dynamic->p_vaddr == (uintptr_t)module->l_ld;
    const char *obstacle = is_its_file ? NULL : "its file has been replaced";
    while (!obstacle && next_segment(&segment))
        obstacle = patch_segment(&segment);
    DC_SYSCALL(SYS_munmap, segment.file, segment.file_size);
    return obstacle;
}

const char *dc_patch_mapping(int fd, uint64_t offset, uintptr_t address, bool paints_frames)
{
    struct dc_segment segment;
    if (!map_file(fd, paints_frames, &segment))
        return DC_UNREADABLE_FILE;
    bool is_found = false;
    while (!is_found && next_segment(&segment))
        is_found = dc_round_down(segment.header->p_offset, DC_PAGE_SIZE) == offset;
    if (is_found)
        segment.bias = address - dc_round_down(segment.header->p_vaddr, DC_PAGE_SIZE);
    const char *obstacle = is_found ? patch_segment(&segment) : NULL;
    DC_SYSCALL(SYS_munmap, segment.file, segment.file_size);
    return obstacle;
}

void dc_forget_patches(uintptr_t address, size_t size)
{
    for (struct patched_segment *patched = patched_segments; patched; patched = patched->next)
        if (patched->size && patched->start - address < size) {
            patched->size = 0;
            dc_pages_unmap(patched->gate, patched->mapping_size);
        }
}

/* The index of the first site that ends after the offset. */
static size_t first_site_from(const struct patched_segment *patched, size_t offset)
{
    size_t low = 0;
    for (size_t high = patched->site_count; low < high;) {
        const struct dc_stock_site *middle = &patched->sites[(low + high) / 2];
        if (middle->offset + patched->recipes[middle->recipe].length > offset)
            high = middle - patched->sites;
        else
            low = middle - patched->sites + 1;
    }
    return low;
}

/* The same as a pointer, or NULL if the segment lies outside the range. */
static const struct dc_stock_site *first_site_in(const struct patched_segment *patched,
                                                 uintptr_t address, size_t size)
{
    if (!patched->size || address >= patched->start + patched->size ||
        address + size <= patched->start)
        return NULL;
    return &patched->sites[first_site_from(patched, address - dc_min(address, patched->start))];
}

void dc_undo_stock_patches(uintptr_t address, void *copy, size_t size)
{
    for (const struct patched_segment *patched = patched_segments; patched; patched = patched->next)
        for (const struct dc_stock_site *site = first_site_in(patched, address, size);
             site && site < patched->sites + patched->site_count &&
             patched->start + site->offset < address + size;
             site++) {
            const struct dc_recipe *recipe = &patched->recipes[site->recipe];
            dc_copy_overlap(address, copy, size, patched->start + site->offset, recipe->original,
                            recipe->length);
        }
}

static bool is_intact(const struct patched_segment *patched, const struct dc_stock_site *site)
{
    const struct dc_recipe *recipe = &patched->recipes[site->recipe];
    uintptr_t address = patched->start + site->offset;
    _Alignas(uint32_t) uint8_t scratch[sizeof(uint32_t) + DC_LONGEST_SITE];
    uint8_t *expected =
        memcpy(scratch + address % sizeof(uint32_t), recipe->original, recipe->length);
    uintptr_t shift = (uintptr_t)expected - address;
    dc_write_stock_site(expected, recipe, trampoline_of(patched, site->recipe) + shift,
                        patched->gate + shift);
    return memcmp((const void *)address, expected, recipe->length) == 0;
}

void (*dc_withdraw_late_sites)(uintptr_t address, size_t size);

void dc_withdraw_patches(uintptr_t address, size_t size)
{
    if (dc_withdraw_late_sites)
        dc_withdraw_late_sites(address, size);
    for (const struct patched_segment *patched = patched_segments; patched; patched = patched->next)
        for (const struct dc_stock_site *site = first_site_in(patched, address, size);
             site && site < patched->sites + patched->site_count; site++) {
            const struct dc_recipe *recipe = &patched->recipes[site->recipe];
            uintptr_t start = patched->start + site->offset;
            if (start + recipe->length > address + size)
                break;
            if (start >= address && recipe->kind != DC_CLIENT_REQUEST && is_intact(patched, site))
                dc_restore_stock_site((uint8_t *)start, recipe);
        }
}

static bool is_fault(const siginfo_t *info)
{
    return (info->si_signo == SIGSEGV || info->si_signo == SIGBUS) && info->si_code > 0;
}

/* Returns whether the signal is the patch's doing. */
static bool leave_segment(const struct patched_segment *patched, const siginfo_t *info,
                          ucontext_t *context)
{
    /* A thread that steps itself would never get past a site if it were sent back to its start. */
    bool is_step = info->si_signo == SIGTRAP && info->si_code == TRAP_TRACE;
    uintptr_t address = dc_interrupted_address(context);
    size_t offset = address - (uintptr_t)trampoline_of(patched, 0);
    size_t index = offset / dc_stock_trampoline_size;
    if (index < patched->trampoline_count)
        return is_step || (dc_leave_trampoline(context, &patched->recipes[index],
                                               offset % dc_stock_trampoline_size) &&
                           is_fault(info));
    offset = address - patched->start;
    index = offset < patched->size ? first_site_from(patched, offset) : patched->site_count;
    if (index == patched->site_count || offset <= patched->sites[index].offset)
        return false;
    if (!is_step)
        dc_leave_site(context, &patched->recipes[patched->sites[index].recipe],
                      offset - patched->sites[index].offset);
    return is_step;
}

bool dc_leave_painting(const siginfo_t *info, ucontext_t *context)
{
    bool is_ours = dc_leave_painter(context) && is_fault(info);
    for (const struct patched_segment *patched = patched_segments; patched; patched = patched->next)
        is_ours |= patched->size && leave_segment(patched, info, context);
    return is_ours;
}

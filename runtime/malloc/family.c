/*
 * Our heap takes the place of libc's, and of no other. Calls that would natively reach another
 * allocator go there, and every way to libc's leads here.
 */
#include "family.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/modules/definitions.h"
#include "runtime/modules/libc.h"

#include <sys/mman.h>

extern struct dc_family_member first_member[] __asm__("__start_defcheck_malloc_family")
    __attribute__((visibility("hidden")));
extern struct dc_family_member members_end[] __asm__("__stop_defcheck_malloc_family")
    __attribute__((visibility("hidden")));

bool dc_realloc_is_ours;
static struct dc_vector early_blocks;

static void note_early_block(const struct dc_block *block, void *unused)
{
    (void)unused;
    DC_PUSH(&early_blocks, uintptr_t) = block->start;
}

bool dc_claim_early_block(const void *pointer)
{
    DC_FOR_EACH(_Atomic uintptr_t, start, &early_blocks)
    if (pointer && *start == (uintptr_t)pointer)
        return atomic_exchange(start, 0) != 0;
    return false;
}

/* The loader lists the modules that a program starts with in the order in which it searches them.
 */
static const struct link_map *first_to_define(const char *name, const struct link_map *module)
{
    while (module && !dc_next_symbol(module, name, NULL))
        module = module->l_next;
    return module;
}

static bool precedes_libc(const struct link_map *module)
{
    while (module && module != dc_libc.module)
        module = module->l_next;
    return module != NULL;
}

static int protection_of(const ElfW(Phdr) * segment)
{
    return PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
           (segment->p_flags & PF_X ? PROT_EXEC : 0);
}

static bool protect_libcs_symbols(int added)
{
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)dc_libc.module->l_addr;
    const ElfW(Phdr) *segments = (const ElfW(Phdr) *)((const char *)header + header->e_phoff);
    uintptr_t symbols = dc_dynamic_address(dc_libc.module, DT_SYMTAB);
    for (const ElfW(Phdr) *segment = segments; segment < segments + header->e_phnum; segment++) {
        uintptr_t start = dc_libc.module->l_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && symbols - start < segment->p_memsz)
            return DC_SYSCALL(SYS_mprotect, dc_round_down(start, DC_PAGE_SIZE),
                              start % DC_PAGE_SIZE + segment->p_memsz,
                              protection_of(segment) | added) == 0;
    }
    return false;
}

/* For RTLD_DEEPBIND, RTLD_NEXT and libc's handle. No code changes, so breakpoints are safe. */
static bool redirect_libcs_symbols(void)
{
    if (!protect_libcs_symbols(PROT_WRITE))
        return false;
    for (const struct dc_family_member *member = first_member; member < members_end; member++)
        for (dc_symbol *symbol = NULL;
             (symbol = dc_next_symbol(dc_libc.module, member->name, symbol));)
            symbol->st_value = (uintptr_t)(member->other ? member->own : member->exported) -
                               dc_libc.module->l_addr;
    protect_libcs_symbols(0);
    return true;
}

static void caution_about(const struct link_map *allocator)
{
    dc_caution("%s has a malloc of its own; blocks of its own heap are not checked",
               *allocator->l_name ? allocator->l_name : "The program");
}

void dc_family_start(void)
{
    const struct link_map *runtime = dc_link_map_at((uintptr_t)first_member), *program = runtime;
    while (program->l_prev)
        program = program->l_prev;
    bool replaces_libc = precedes_libc(runtime);
    dc_for_each_live_block(note_early_block, NULL);
    for (struct dc_family_member *member = first_member; member < members_end; member++) {
        const struct link_map *next =
            first_to_define(member->name, replaces_libc ? runtime->l_next : program);
        if (next && next != runtime && (next != dc_libc.module || !replaces_libc))
            member->other = replaces_libc ? dc_definition_behind(member->name)
                                          : dc_first_definition(member->name);
    }
    if (replaces_libc && !redirect_libcs_symbols())
        dc_caution("libc's symbols cannot be changed, so RTLD_DEEPBIND reaches an unchecked heap");
    dc_realloc_is_ours = first_to_define("realloc", program) == runtime &&
                         first_to_define("realloc", runtime->l_next) == dc_libc.module;

    const struct link_map *allocator = first_to_define("malloc", program);
    if (allocator == runtime)
        allocator = first_to_define("malloc", runtime->l_next);
    if (allocator != dc_libc.module)
        caution_about(allocator);
    else if (!replaces_libc)
        dc_caution("libc was loaded before defcheck; blocks of its own heap are not checked");
}

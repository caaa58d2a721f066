/*
 * Our heap takes the place of libc's, and of no other. Calls that would natively reach another
 * allocator go there, and every way to libc's leads here.
 */
#include "family.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/modules/definitions.h"
#include "runtime/modules/rebinding.h"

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

/* For RTLD_DEEPBIND, RTLD_NEXT and libc's handle. */
static bool redirect_libcs_symbols(void)
{
    if (!dc_symbols_unlock(dc_libc.module))
        return false;
    for (const struct dc_family_member *member = first_member; member < members_end; member++)
        dc_redirect_symbol(dc_libc.module, member->name,
                           member->other ? member->own : member->exported);
    dc_symbols_lock(dc_libc.module);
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

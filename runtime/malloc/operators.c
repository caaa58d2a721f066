#include "operators.h"

#include "family.h"
#include "misuse.h"
#include "release.h"

#include "runtime/modules/code-kinds.h"
#include "runtime/modules/rebinding.h"
#include "runtime/stack/allocation.h"

#include <string.h>

/* Parts of the mangled names. */
#if __SIZEOF_SIZE_T__ == 8
#define SIZE "m"
#else
#define SIZE "j"
#endif
#define ALIGNMENT "St11align_val_t"
#define NOTHROW "RKSt9nothrow_t"

/* All forms have up to three arguments in registers, so one type passes them all on. */
typedef void *new_function(size_t size, uintptr_t second, uintptr_t third);
typedef void delete_function(void *pointer, uintptr_t second, uintptr_t third);

/* Each lives in the section defcheck_operators. */
struct cxx_operator {
    const char *name;
    void *own, *original;
} __attribute__((aligned(32)));

extern struct cxx_operator first_operator[] __asm__("__start_defcheck_operators")
    __attribute__((visibility("hidden")));
extern struct cxx_operator operators_end[] __asm__("__stop_defcheck_operators")
    __attribute__((visibility("hidden")));

_Thread_local struct dc_announcement dc_announcement;
atomic_bool dc_operators_are_followed;

static bool has_started;
static const struct link_map *cxx_library;

/* Its link map may be gone by the time that its pages go. */
static uintptr_t inside_cxx_library;

__attribute__((always_inline)) static inline void announce(enum dc_allocator allocator, size_t size,
                                                           bool is_aligned, size_t alignment)
{
    /* Most of the library's forms call a simpler one. */
    if ((dc_announcement.is_pending && dc_announcement.size == size) || !dc_operators_are_followed)
        return;
    uint32_t bits = (struct dc_slot_info){.allocator = allocator}.bits;
    size_t most_size = size + !size;
    if (is_aligned && dc_check_operators_alignment(alignment)) {
        bits |= (struct dc_slot_info){.alignment_order = 1}.bits * (__builtin_ctzl(alignment) + 1);
        most_size = dc_round_up(most_size, dc_max(alignment, sizeof(void *)));
    } else if (is_aligned) {
        bits = most_size = 0;
    }
    dc_announcement = (struct dc_announcement){true, bits, size, most_size};
}

/* The reporter takes the name that follows the prefix for the stack's first frame. */
#define OPERATOR(type, id, mangled)                 \
    DC_EXPORT type id __asm__("defcheck_" mangled); \
    static struct cxx_operator operator_##id        \
        __attribute__((section("defcheck_operators"), used)) = {.name = (mangled), .own = (id)};

/* The library's own function goes on to call the new-handler, to throw, and to show in stacks. */
#define NEW(id, mangled, allocator, is_aligned)                               \
    OPERATOR(new_function, id, mangled)                                       \
    void *id(size_t size, uintptr_t second, uintptr_t third)                  \
    {                                                                         \
        announce(allocator, size, is_aligned, second);                        \
        return ((new_function *)operator_##id.original)(size, second, third); \
    }

#define DELETE(id, mangled, by, sized, aligned)                                         \
    OPERATOR(delete_function, id, mangled)                                              \
    void id(void *pointer, uintptr_t second, uintptr_t third)                           \
    {                                                                                   \
        struct dc_claim claim = {by, sized, aligned, second, (sized) ? third : second}; \
        if ((aligned) && dc_operators_are_followed)                                     \
            dc_check_operators_alignment(claim.alignment);                              \
        if (!dc_operators_are_followed || !dc_span_at((uintptr_t)pointer))              \
            ((delete_function *)operator_##id.original)(pointer, second, third);        \
        else                                                                            \
            dc_delete(pointer, &claim, DC_ALLOCATION_STACK());                          \
    }

#define ALL_FORMS(id, new, delete, by)                                             \
    NEW(new_##id, new SIZE, by, false)                                             \
    NEW(new_nothrow_##id, new SIZE NOTHROW, by, false)                             \
    NEW(new_aligned_##id, new SIZE ALIGNMENT, by, true)                            \
    NEW(new_aligned_nothrow_##id, new SIZE ALIGNMENT NOTHROW, by, true)            \
    DELETE(delete_##id, delete, by, false, false)                                  \
    DELETE(delete_nothrow_##id, delete NOTHROW, by, false, false)                  \
    DELETE(delete_sized_##id, delete SIZE, by, true, false)                        \
    DELETE(delete_aligned_##id, delete ALIGNMENT, by, false, true)                 \
    DELETE(delete_aligned_nothrow_##id, delete ALIGNMENT NOTHROW, by, false, true) \
    DELETE(delete_sized_aligned_##id, delete SIZE ALIGNMENT, by, true, true)

ALL_FORMS(object, "_Znw", "_ZdlPv", DC_BY_NEW)
ALL_FORMS(array, "_Zna", "_ZdaPv", DC_BY_NEW_ARRAY)

static bool defines(const struct link_map *module, const char *name)
{
    return dc_next_symbol(module, name, NULL) != NULL;
}

/* With such a module, new and delete need no longer lead to our heap, or come in pairs. */
static bool is_rival(const struct link_map *module)
{
    static const char *const allocators[] = {"malloc", "free", "aligned_alloc", "posix_memalign"};
    if (module == cxx_library || module == dc_libc.module ||
        dc_is_own_code((uintptr_t)module->l_ld))
        return false;
    for (size_t i = 0; i < DC_COUNT(allocators); i++)
        if (defines(module, allocators[i]))
            return true;
    for (const struct cxx_operator *each = first_operator; each < operators_end; each++)
        if (defines(module, each->name))
            return true;
    return false;
}

static bool has_rival_from(const struct link_map *module)
{
    while (module && !is_rival(module))
        module = module->l_next;
    return module != NULL;
}

static void note_own_delete(const char *name, const dc_symbol *symbol, uintptr_t slot, void *found)
{
    (void)slot;
    *(bool *)found |= symbol->st_shndx != SHN_UNDEF && strcmp(name, "_ZdlPv") == 0;
}

/* One that was linked with -Bsymbolic would free blocks of new unannounced. */
static bool can_be_followed(const struct link_map *library)
{
    bool binds_own_delete = false;
    dc_for_each_reference(library, note_own_delete, &binds_own_delete);
    return binds_own_delete && dc_realloc_is_ours && !has_rival_from(_r_debug.r_map);
}

struct rebinding {
    const struct link_map *module;
    uintptr_t lowest, highest; /* of the originals */
    bool has_failed;
};

static void rebind(const char *name, const dc_symbol *symbol, uintptr_t slot, void *context)
{
    (void)symbol;
    struct rebinding *rebinding = context;
    uintptr_t bound = slot % sizeof bound ? 0 : *(const uintptr_t *)slot;
    if (bound < rebinding->lowest || bound > rebinding->highest)
        return;
    /* Forms that do the same may have one address. */
    for (const struct cxx_operator *each = first_operator; each < operators_end; each++)
        if (bound == (uintptr_t)each->original && strcmp(name, each->name) == 0)
            rebinding->has_failed |= !dc_rebind_slot(rebinding->module, slot, each->own);
}

static void follow(const struct link_map *library)
{
    cxx_library = library;
    inside_cxx_library = (uintptr_t)library->l_ld;
    if (!can_be_followed(library) || !dc_symbols_unlock(library))
        return;
    struct rebinding rebinding = {.lowest = UINTPTR_MAX};
    for (struct cxx_operator *each = first_operator; each < operators_end; each++) {
        const dc_symbol *symbol = dc_next_symbol(library, each->name, NULL);
        if (!symbol)
            continue;
        uintptr_t original = library->l_addr + symbol->st_value;
        each->original = (void *)original;
        rebinding.lowest = dc_min(rebinding.lowest, original);
        rebinding.highest = dc_max(rebinding.highest, original);
        dc_redirect_symbol(library, each->name, each->own);
    }
    dc_symbols_lock(library);
    for (const struct link_map *module = _r_debug.r_map; module; module = module->l_next) {
        rebinding.module = module;
        dc_for_each_reference(module, rebind, &rebinding);
    }
    dc_operators_are_followed = !rebinding.has_failed;
}

void dc_operators_start(void)
{
    /* Code that has run may have kept a pointer to the library's delete. */
    has_started = !dc_libc.was_running;
    dc_operators_meet_modules(SIZE_MAX);
}

void dc_operators_meet_modules(size_t count)
{
    if (!has_started)
        return;
    const struct link_map *first = _r_debug.r_map;
    while (first->l_next)
        first = first->l_next;
    for (; count > 1 && first->l_prev; count--)
        first = first->l_prev;
    if (dc_operators_are_followed && has_rival_from(first))
        dc_operators_are_followed = false;
    for (; first && !cxx_library; first = first->l_next)
        if (dc_is_cxx_library(first) && defines(first, "_ZdlPv"))
            follow(first);
}

void dc_operators_forget(uintptr_t start, size_t size)
{
    if (!cxx_library || inside_cxx_library - start >= size)
        return;
    dc_operators_are_followed = false;
    cxx_library = NULL;
}

/*
 * A library's own symbols are made to lead to thunks. So every way of looking a function up gives
 * the thunk, in the version that was asked for, and no code changes.
 */
#include "libraries.h"

#include "frame.h"
#include "image.h"
#include "references.h"

#include "runtime/base/vector.h"
#include "runtime/errors/errors.h"
#include "runtime/stack/unwind.h"
#include "wrappers/engine/built-in.h"
#include "wrappers/intercept/instructions/stock-modules.h"

#include <dlfcn.h>
#include <sys/mman.h>

extern defcheck_lister *const built_in[] __asm__("__start_" DC_LISTER_SECTION)
    __attribute__((visibility("hidden")));
extern defcheck_lister *const built_in_end[] __asm__("__stop_" DC_LISTER_SECTION)
    __attribute__((visibility("hidden")));

static struct dc_vector added;

struct library {
    const struct dc_image *image;
    const ElfW(Phdr) * symbols_segment;
    bool was_asked, is_writable;
};

void dc_add_functions(defcheck_lister *lister)
{
    DC_PUSH(&added, defcheck_lister *) = lister;
    struct dl_find_object module;
    if (_dl_find_object((void *)lister, &module) == 0)
        dc_hide_frames_in((uintptr_t)module.dlfo_map_start, (uintptr_t)module.dlfo_map_end);
}

static bool may_change_symbols(struct library *library)
{
    if (!library->was_asked)
        library->is_writable =
            dc_protect_segment(library->image, library->symbols_segment, PROT_WRITE);
    library->was_asked = true;
    return library->is_writable;
}

static void bind_function(defcheck_describer *describe, void *context)
{
    struct library *library = context;
    const struct dc_image *image = library->image;
    struct defcheck_function function;
    describe(&function);
    const dc_symbol *chosen = dc_symbol_in_version(image, function.symbol, function.version);
    if (!chosen)
        return;
    uintptr_t value = chosen->st_value, target = image->map.l_addr + value;
    unsigned type = ELF32_ST_TYPE(chosen->st_info);
    /* One that leads elsewhere has been taken by an earlier spec, or by the heap. */
    if (target - image->start >= image->size || (type != STT_FUNC && type != STT_GNU_IFUNC))
        return;
    struct dc_binding *binding = may_change_symbols(library) ? dc_new_binding(describe) : NULL;
    if (!binding)
        return;
    binding->symbol = chosen;
    binding->library_start = image->start;
    binding->library_size = image->size;
    binding->resolver = type == STT_GNU_IFUNC ? target : 0;
    binding->target = target;
    /* Other versions of the name may be the very same function. */
    for (dc_symbol *symbol = NULL; (symbol = dc_next_symbol(&image->map, function.symbol, symbol));)
        if (symbol->st_value == value) {
            symbol->st_value = dc_thunk_of(binding) - image->map.l_addr;
            symbol->st_info = ELF32_ST_INFO(ELF32_ST_BIND(symbol->st_info), STT_FUNC);
        }
}

static void bind_library(const struct dc_image *image, const char *path)
{
    struct library library = {.image = image,
                              .symbols_segment = dc_segment_at(
                                  image, PT_LOAD, dc_dynamic_address(&image->map, DT_SYMTAB))};
    if (!library.symbols_segment)
        return;
    const char *soname = dc_soname(image, path);
    for (size_t i = DC_LENGTH(&added, defcheck_lister *); i--;)
        ((defcheck_lister **)added.data)[i](soname, bind_function, &library);
    for (defcheck_lister *const *lister = built_in; lister < built_in_end; lister++)
        (*lister)(soname, bind_function, &library);
    if (library.is_writable)
        dc_protect_segment(image, library.symbols_segment, 0);
    else if (library.was_asked)
        dc_print("Calls of %s are not checked: its symbols cannot be changed", soname);
}

/*
 * The loader maps a file from its start, then the other segments, and closes it. Only after that
 * does it look symbols up there. It holds a lock all the while.
 */
static void follow_loader(const struct dc_syscall *syscall, long result, const char *last_opened)
{
    static struct {
        uintptr_t start, size;
    } first_mapping;
    const long *r = syscall->registers;
    struct dc_image image;
    if (syscall->number == DC_SYS_MMAP && dc_failed(result)) {
        first_mapping.size = 0;
    } else if (syscall->number == DC_SYS_MMAP && !(r[3] & MAP_ANONYMOUS) && !r[5] &&
               !first_mapping.size) {
        first_mapping.start = (uintptr_t)result;
        first_mapping.size = (uintptr_t)r[1];
    } else if (syscall->number == SYS_munmap) {
        dc_drop_bindings((uintptr_t)r[0], (size_t)r[1]);
    } else if (syscall->number == SYS_close) {
        if (dc_image_at(&image, first_mapping.start, first_mapping.size))
            bind_library(&image, last_opened);
        first_mapping.size = 0;
    }
}

static int bind_loaded(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    struct dc_image image;
    if (*module->dlpi_name && dc_image_of(&image, module))
        bind_library(&image, module->dlpi_name);
    return 0;
}

void dc_libraries_start(void)
{
    dc_hooks.is_blamed_above = dc_is_blamed_above;
    dc_hooks.wrap_slot = dc_wrap_slot;
    dl_iterate_phdr(bind_loaded, NULL);
    dc_redirect_references();
    dc_on_loaders_call = follow_loader;
}

/* The loader maps one module at a time, under its own lock, and no thread can run it until later.
 */
#include "stock-modules.h"

#include "runtime/base/text.h"
#include "runtime/errors/errors.h"
#include "runtime/malloc/operators.h"
#include "runtime/modules/libc.h"
#include "runtime/modules/modules.h"
#include "runtime/options/options.h"
#include "runtime/patch/stock.h"
#include "runtime/process/proc.h"
#include "runtime/shadow/pattern.h"
#include "wrappers/intercept/machine.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

struct named_module {
    struct named_module *next;
    char path[];
};

struct dc_loader_range dc_loader_range;
void (*dc_on_loaders_call)(const struct dc_syscall *syscall, long result, const char *last_opened);
static struct named_module *named_modules;
static char last_opened[PATH_MAX];
static size_t new_code_mappings;

bool dc_paints_frames_of(const char *path)
{
    return dc_options.paint_frames && dc_options.undef_value_errors &&
           !dc_options_match_module(&dc_options.unpainted_modules, path);
}

static void name_once(const char *path, const char *obstacle)
{
    if (!obstacle || !dc_paints_frames_of(path))
        return;
    for (const struct named_module *named = named_modules; named; named = named->next)
        if (strcmp(named->path, path) == 0)
            return;
    size_t size = strlen(path) + 1;
    struct named_module *named = dc_allocate_forever(sizeof *named + size);
    if (named) {
        memcpy(named->path, path, size);
        named->next = named_modules;
        named_modules = named;
    }
    dc_print("Stack frames of %s are not painted: %s", path, obstacle);
}

static long open_file(const char *path)
{
    return DC_SYSCALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
}

/* Where the loader was run as a command, it is the executable that /proc shows. */
static long open_executable(void)
{
    long fd = getauxval(AT_BASE) ? open_file("/proc/self/exe") : -ENOENT;
    return dc_failed(fd) ? open_file((const char *)getauxval(AT_EXECFN)) : fd;
}

static const char *path_of(const struct link_map *module)
{
    const struct dc_module *program =
        *module->l_name ? NULL : dc_module_at((uintptr_t)module->l_ld);
    return program ? program->path : module->l_name;
}

/* The executable's path costs a look at /proc, so it is found only if it matters. */
static void patch_loaded(const struct link_map *module)
{
    long fd = *module->l_name ? open_file(module->l_name) : open_executable();
    const char *obstacle = DC_UNREADABLE_FILE;
    if (!dc_failed(fd)) {
        const char *path = dc_options.unpainted_modules.count ? path_of(module) : "";
        obstacle = dc_patch_module((int)fd, module, dc_paints_frames_of(path));
        DC_SYSCALL(SYS_close, fd);
    }
    if (obstacle)
        name_once(path_of(module), obstacle);
}

static struct dl_find_object object_at(uintptr_t address)
{
    struct dl_find_object object = {0};
    return _dl_find_object((void *)address, &object) == 0 ? object : (struct dl_find_object){0};
}

void dc_stock_modules_start(const struct link_map *last_of_program)
{
    dc_stock_start(&(struct dc_stock_settings){DC_PATTERN, dc_request_entry, dc_has_tracer()});
    struct dl_find_object loader = object_at(_r_debug.r_ldbase);
    const struct link_map *runtime = object_at((uintptr_t)dc_exempt_start).dlfo_link_map;
    const struct link_map *kernels = object_at(getauxval(AT_SYSINFO_EHDR)).dlfo_link_map;
    /* Code that has run already has made requests which went unheard, and later ones would not fit.
     */
    for (const struct link_map *module = last_of_program; module && !dc_libc.was_running;
         module = module->l_prev)
        if (module != loader.dlfo_link_map && module != runtime && module != kernels)
            patch_loaded(module);
    dc_loader_range.start = (uintptr_t)loader.dlfo_map_start;
    dc_loader_range.size = (uintptr_t)loader.dlfo_map_end - dc_loader_range.start;
}

void dc_follow_loader(const struct dc_syscall *syscall, long result)
{
    const long *r = syscall->registers;
    if (dc_on_loaders_call)
        dc_on_loaders_call(syscall, result, last_opened);
    if (dc_failed(result))
        return;
    if (syscall->number == SYS_openat) {
        dc_text_add(&(struct dc_text){last_opened, sizeof last_opened, 0, false},
                    (const char *)r[1]);
    } else if (syscall->number == SYS_munmap) {
        dc_forget_patches(r[0], r[1]);
        dc_operators_forget(r[0], r[1]);
    } else if (syscall->number == SYS_mprotect && r[2] == PROT_READ && new_code_mappings) {
        /* The first module of a dlopen has been relocated, so all of them are listed. */
        dc_operators_meet_modules(new_code_mappings);
        new_code_mappings = 0;
    } else if (syscall->number == DC_SYS_MMAP && r[2] & PROT_EXEC && !(r[3] & MAP_ANONYMOUS)) {
        new_code_mappings++;
        uint64_t offset = (uint64_t)(unsigned long)r[5] * DC_MMAP_OFFSET_UNIT;
        name_once(last_opened,
                  dc_patch_mapping((int)r[4], offset, result, dc_paints_frames_of(last_opened)));
    }
}

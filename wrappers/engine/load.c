/* Loads a spec module that `defcheck-spec build` made. */
#include "host.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <string.h>

/* The dynamic linker's own words for these mistakes would not name the remedy. */
static const char *check_file(const char *path)
{
    Elf32_Ehdr header = {0}; /* both classes start alike */
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (dc_failed(fd))
        return strerrordesc_np((int)-fd);
    DC_SYSCALL(SYS_read, fd, &header, sizeof header);
    DC_SYSCALL(SYS_close, fd);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return "it is not a compiled module; make one with defcheck-spec build";
    if (header.e_machine != DC_ELF_MACHINE)
        return "it was built for another ABI; build it with --target=" DC_TARGET;
    return NULL;
}

const char *dc_load_module(const char *path)
{
    const char *refusal = check_file(path);
    if (refusal)
        return refusal;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return dlerror();
    const struct defcheck_module *module = dlsym(library, "defcheck_module");
    if (!module)
        return "it holds no specs; make it with defcheck-spec build";
    refusal = dc_add_module(module);
    defcheck_lister *const *lister = dlsym(library, "defcheck_functions");
    if (!lister)
        dlerror(); /* which the program must not find */
    else if (!refusal && dc_hooks.add_functions)
        dc_hooks.add_functions(*lister);
    return refusal;
}

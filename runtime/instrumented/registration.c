/* A checked module announces itself as it starts and ends. */
#include "registration.h"

#include "hooks.h"

#include "runtime/base/fatal.h"
#include "runtime/modules/modules.h"
#include "runtime/shadow/fences.h"

#include <limits.h>
#include <string.h>

void (*dc_on_checked_module)(void);

static _Noreturn void refuse(const char *path)
{
    static const char advice[] = " holds code from another version of defcheck-cc; rebuild it";
    static char message[PATH_MAX + sizeof advice];
    memcpy(stpncpy(message, path, PATH_MAX), advice, sizeof advice);
    dc_fatal(message);
}

void __defcheck_module_start(uint32_t abi_version, void *anchor)
{
    struct dc_module *module = dc_loaded_module_at((uintptr_t)anchor);
    if (!module)
        return;
    if (abi_version != DC_CHECKED_ABI_VERSION)
        refuse(module->name);
    module->is_checked = module->was_checked = true;
    dc_fences_start();
    dc_on_checked_module();
}

void __defcheck_module_end(void *anchor)
{
    struct dc_module *module = dc_loaded_module_at((uintptr_t)anchor);
    if (module)
        module->is_checked = false;
}

/* Tells the kernel objects that the program asked for from those that a library made for itself. */
#include "profile.h"

#include "runtime/modules/code-kinds.h"
#include "runtime/modules/modules.h"

#include <string.h>

/* Whatever --num-callers says, the walk must get through a GPU driver to its caller. */
#define DEEPEST_MAKER 32

/* These hand each object to their caller, or release it themselves before they close the device. */
static const char *const plain_libraries[] = {
    "/libdrm.so", "/libdrm_amdgpu.so", "/libibverbs.so", "/librdmacm.so", "/libibumad.so", "-rdmav",
    "/libefa.so", "/libhns.so",        "/libmana.so",    "/libmlx4.so",   "/libmlx5.so",
};

static bool only_passes_on(uintptr_t frame, const struct dc_module *module)
{
    for (size_t i = 0; i < DC_COUNT(plain_libraries); i++)
        if (strstr(module->name, plain_libraries[i]))
            return true;
    return dc_is_own_code(frame) || dc_is_libc_code(frame);
}

/* GBM's entries jump to its back end, which newer versions of Mesa keep in a module of its own. */
static bool is_gbm(const struct dc_module *module)
{
    return strstr(module->name, "/libgbm.so") || strstr(module->name, "_gbm.so");
}

enum dc_maker dc_maker_here(void)
{
    struct dc_stack stack = dc_stack_get(dc_stack_capture(DEEPEST_MAKER));
    enum dc_maker maker = DC_MADE_BY_PROGRAM;
    for (size_t i = 0; i < stack.depth; i++) {
        const struct dc_module *module = dc_loaded_module_at(stack.frames[i]);
        if (!module || only_passes_on(stack.frames[i], module))
            continue;
        if (module->is_program || module->is_checked)
            return maker;
        maker = is_gbm(module) ? DC_MADE_THROUGH_GBM : DC_MADE_BY_LIBRARY;
    }
    return DC_MADE_BY_LIBRARY;
}

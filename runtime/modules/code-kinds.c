#include "code-kinds.h"

#include "libc.h"
#include "modules.h"

#include "runtime/base/text.h"

#include <string.h>

static bool is_in_library(uintptr_t address, const char *name)
{
    const struct link_map *module = dc_link_map_at(address);
    return module && strstr(module->l_name, name);
}

bool dc_is_libc_code(uintptr_t address)
{
    return is_in_library(address, "/libc.so.") || is_in_library(address, "/libm.so.");
}

bool dc_is_loader_code(uintptr_t address)
{
    return is_in_library(address, "/ld-linux");
}

bool dc_is_cxx_library(const struct link_map *module)
{
    return module &&
           (strstr(module->l_name, "/libstdc++.so.") || strstr(module->l_name, "/libc++"));
}

bool dc_is_cxx_library_code(uintptr_t address)
{
    return dc_is_cxx_library(dc_link_map_at(address));
}

bool dc_is_rdma_library_code(uintptr_t address)
{
    return is_in_library(address, "/libibverbs.so.") || is_in_library(address, "/librdmacm.so.");
}

bool dc_is_systems_code(uintptr_t address)
{
    static const char *const folders[] = {"/usr/bin/", "/usr/sbin/", "/usr/lib", "/lib"};
    const struct dc_module *module = dc_module_at(address);
    for (size_t i = 0; module && !module->was_checked && i < DC_COUNT(folders); i++)
        if (dc_starts_with(module->path, folders[i]))
            return true;
    return false;
}

bool dc_is_own_code(uintptr_t address)
{
    return is_in_library(address, "/libdefcheck.so") && !dc_is_thunk(address);
}

bool dc_is_in_a_module(uintptr_t address)
{
    return dc_link_map_at(address) != NULL;
}

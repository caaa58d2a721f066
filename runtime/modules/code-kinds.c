#include "code-kinds.h"

#include "libc.h"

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

bool dc_is_own_code(uintptr_t address)
{
    return is_in_library(address, "/libdefcheck.so") && !dc_is_thunk(address);
}

bool dc_is_in_a_module(uintptr_t address)
{
    return dc_link_map_at(address) != NULL;
}

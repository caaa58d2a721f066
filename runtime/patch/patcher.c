/* Diverts instructions of loaded modules to trampolines that lie within a jump's reach. */
#include "patcher.h"

#include "room.h"
#include "stock.h"
#include "trampoline.h"

#include "runtime/modules/definitions.h"

#include <dlfcn.h>
#include <sys/mman.h>

#define MAX_SITES 2048

struct patched_module {
    struct patched_module *next;
    uint8_t *gate; /* the trampolines follow it */
    size_t count;
    struct dc_site sites[];
};

dc_late_planner *dc_plan_late_site;
static struct patched_module *_Atomic patched_modules;
static void *planner;
static dc_planner *plan_syscalls;

/* Libraries that wrap these have not started yet, and would change what $ORIGIN means. */
#define LIBCS(function) ((__typeof__(function) *)dc_libcs_definition(#function))

/* Their data stays the program's, which may come to use the same decoder. */
static void adopt_code_of_modules_after(const struct link_map *last)
{
    struct dl_find_object object;
    for (const struct link_map *module = last->l_next; module; module = module->l_next)
        if (_dl_find_object(module->l_ld, &object) == 0)
            dc_pages_adopt((uintptr_t)object.dlfo_map_start,
                           dc_round_down((uintptr_t)module->l_ld, DC_PAGE_SIZE) -
                               (uintptr_t)object.dlfo_map_start);
}

bool dc_patcher_open(const struct link_map *last_of_program)
{
    planner = LIBCS(dlopen)("$ORIGIN/" DC_PLANNER_NAME, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    adopt_code_of_modules_after(last_of_program);
    dc_plan_late_site =
        planner ? (dc_late_planner *)dlsym(planner, "defcheck_plan_late_site") : NULL;
    plan_syscalls = planner ? (dc_planner *)dlsym(planner, "defcheck_plan_syscalls") : NULL;
    return plan_syscalls != NULL;
}

void *dc_planner_function(const char *name)
{
    return dlsym(planner, name);
}

/* Between large neighbours on ARM, only the rest of the module's last page of code is in reach. */
static uint8_t *find_room(const struct dc_plan *plan, size_t size)
{
    uintptr_t first = plan->sites[0].start, last = plan->sites[plan->count - 1].start;
    uintptr_t spare = dc_round_up(plan->code_end, dc_trampoline_size);
    if (spare + size <= dc_round_up(plan->code_end, DC_PAGE_SIZE))
        return (uint8_t *)spare;
    return dc_map_near(first, last, 0, size);
}

static const char *apply(const struct dc_plan *plan, void (*entry)(void))
{
    size_t size = (1 + plan->count) * dc_trampoline_size;
    struct patched_module *module =
        dc_allocate_forever(sizeof *module + plan->count * sizeof *plan->sites);
    uint8_t *gate = module ? find_room(plan, size) : NULL;
    if (!gate)
        return "there is no free memory near it";
    /* It stays executable meanwhile, since this very code calls libc. */
    uintptr_t start = plan->sites[0].start;
    if (!dc_protect_code(start, plan->code_end, PROT_READ | PROT_WRITE | PROT_EXEC))
        return "this system does not let code be changed";
    dc_write_gate(gate, entry);
    for (size_t i = 0; i < plan->count; i++) {
        module->sites[i] = plan->sites[i];
        dc_write_trampoline(gate + (1 + i) * dc_trampoline_size, &plan->sites[i], gate);
    }
    __builtin___clear_cache((char *)gate, (char *)gate + size);
    bool is_spare = (uintptr_t)gate - plan->code_end < dc_trampoline_size;
    bool can_run =
        is_spare || dc_protect_code((uintptr_t)gate, (uintptr_t)gate + size, PROT_READ | PROT_EXEC);
    for (size_t i = 0; can_run && i < plan->count; i++)
        dc_write_jump(&plan->sites[i], gate + (1 + i) * dc_trampoline_size);
    __builtin___clear_cache((char *)dc_code_address(start), (char *)plan->code_end);
    dc_protect_code(start, plan->code_end, PROT_READ | PROT_EXEC);
    module->gate = gate;
    module->count = plan->count;
    module->next = patched_modules;
    patched_modules = module;
    return can_run ? NULL : "this system does not let code be added";
}

const uint8_t *dc_add_trampoline(const struct dc_site *site, void (*entry)(void))
{
    size_t size = 2 * dc_trampoline_size;
    struct patched_module *module = dc_allocate_forever(sizeof *module + sizeof *site);
    uint8_t *gate = module ? dc_map_near(site->start, site->start, 0, size) : NULL;
    if (!gate)
        return NULL;
    dc_write_gate(gate, entry);
    dc_write_trampoline(gate + dc_trampoline_size, site, gate);
    if (!dc_protect_code((uintptr_t)gate, (uintptr_t)gate + size, PROT_READ | PROT_EXEC))
        return NULL;
    *module = (struct patched_module){patched_modules, gate, 1};
    module->sites[0] = *site;
    patched_modules = module;
    return gate + dc_trampoline_size;
}

static bool make_plan(const struct link_map *module, const char *path, struct dc_plan *plan)
{
    static struct dc_site sites[MAX_SITES];
    *plan = (struct dc_plan){.sites = sites, .room = MAX_SITES};
    return plan_syscalls(module, path, plan);
}

const char *dc_divert_syscalls(const struct link_map *module, void (*entry)(void))
{
    struct dc_plan plan;
    if (!make_plan(module, module->l_name, &plan))
        return "its file cannot be read, or has no section headers";
    return plan.count ? apply(&plan, entry) : "none of its syscall instructions was recognised";
}

bool dc_has_syscalls(const struct link_map *module, const char *path)
{
    struct dc_plan plan;
    return make_plan(module, path, &plan) && plan.count + plan.uncertain > 0;
}

void dc_undo_patches(uintptr_t address, void *copy, size_t size)
{
    dc_undo_stock_patches(address, copy, size);
    for (const struct patched_module *module = patched_modules; module; module = module->next)
        for (const struct dc_site *site = module->sites;
             site < module->sites + module->count && site->start <= address + size; site++)
            if (site->start + site->replaced > address)
                dc_copy_overlap(address, copy, size, dc_code_address(site->start), site->original,
                                site->replaced);
}

uintptr_t dc_undiverted_address(uintptr_t address)
{
    for (const struct patched_module *module = patched_modules; module; module = module->next) {
        size_t offset = address - (uintptr_t)module->gate - dc_trampoline_size;
        if (offset / dc_trampoline_size < module->count)
            return dc_trampoline_original(&module->sites[offset / dc_trampoline_size],
                                          offset % dc_trampoline_size);
    }
    return 0;
}

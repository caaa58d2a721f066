/* Finds the wrapper for a call among the spec modules, and remembers the way. */
#include "fd-identity.h"
#include "host.h"

#include <string.h>

#define MAX_ADDED_MODULES 100
#define ROUTED_SYSCALLS 512

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the linker names a section's ends. */
extern const struct defcheck_module __start_defcheck_modules[]
    __attribute__((visibility("hidden")));
extern const struct defcheck_module __stop_defcheck_modules[] __attribute__((visibility("hidden")));
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*) */

enum route_kind {
    ROUTE_UNKNOWN,
    ROUTE_BEING_SET,
    ROUTE_FIXED,
    ROUTE_UNLESS_FD_IS_SPECIAL
};

static struct route {
    atomic_int kind;
    struct defcheck_wrapper wrapper;
} routes[ROUTED_SYSCALLS];

static const struct defcheck_module *added[MAX_ADDED_MODULES];
static size_t added_count;

const char *dc_add_module(const struct defcheck_module *module)
{
    if (module->version > DEFCHECK_WRAPPER_VERSION)
        return "it was built by a later version of defcheck-spec";
    if (strcmp(module->abi, DEFCHECK_ABI) != 0)
        return "it was built for another ABI";
    if (added_count == MAX_ADDED_MODULES)
        return "too many modules are loaded";
    added[added_count++] = module;
    for (size_t i = 0; i < ROUTED_SYSCALLS; i++)
        routes[i].kind = ROUTE_UNKNOWN;
    dc_forget_ordinary_syscalls();
    return NULL;
}

static enum defcheck_match ask(const struct defcheck_module *module, struct dc_call *call,
                               bool is_ioctl, struct defcheck_wrapper *found)
{
    defcheck_finder *find = is_ioctl ? module->find_ioctl : module->find_syscall;
    unsigned long number = is_ioctl ? call->shared.arguments[1] : (uint32_t)call->syscall->number;
    return find ? find(&call->shared, (uint32_t)number, found) : DEFCHECK_MATCH_NONE;
}

/* Any entry of an added module wins. Among the built-in ones, an entry for the fd's class does. */
static enum defcheck_match search(struct dc_call *call, bool is_ioctl,
                                  struct defcheck_wrapper *best)
{
    enum defcheck_match best_match = DEFCHECK_MATCH_NONE;
    size_t built_in = (size_t)(__stop_defcheck_modules - __start_defcheck_modules);
    for (size_t i = 0; i < added_count + built_in; i++) {
        bool is_added = i < added_count;
        struct defcheck_wrapper found = {0};
        enum defcheck_match match =
            ask(is_added ? added[added_count - 1 - i] : &__start_defcheck_modules[i - added_count],
                call, is_ioctl, &found);
        if (match <= best_match)
            continue;
        best_match = match;
        if (match >= DEFCHECK_MATCH_ANY)
            *best = found;
        if (match >= (is_added ? DEFCHECK_MATCH_ANY : DEFCHECK_MATCH_CLASS))
            break;
    }
    return best_match;
}

enum defcheck_match dc_find_ioctl(struct dc_call *call)
{
    call->must_verify_fd = true;
    return search(call, true, &call->wrapper);
}

static void remember(struct dc_call *call, unsigned long number)
{
    struct route *route = &routes[number];
    int unknown = ROUTE_UNKNOWN;
    if (atomic_compare_exchange_strong(&route->kind, &unknown, ROUTE_BEING_SET)) {
        route->wrapper = call->wrapper;
        route->kind = call->asked_about_fd ? ROUTE_UNLESS_FD_IS_SPECIAL : ROUTE_FIXED;
    }
    if (call->asked_about_fd && number < DC_ORDINARY_SYSCALLS)
        dc_fd_identity((int)call->shared.arguments[0])->ordinary_syscalls |= 1ULL << number;
}

static __attribute__((noinline)) enum defcheck_match find_and_remember(struct dc_call *call)
{
    unsigned long number = (unsigned long)call->syscall->number;
    enum defcheck_match match = search(call, false, &call->wrapper);
    /* A close inside libc may have gone unseen, and a wrong class would raise false alarms. */
    if (match == DEFCHECK_MATCH_CLASS && dc_refresh_fd((int)call->shared.arguments[0]))
        match = search(call, false, &call->wrapper);
    if (match == DEFCHECK_MATCH_ANY && number < ROUTED_SYSCALLS && !call->answer_was_fleeting)
        remember(call, number);
    return match;
}

static bool is_ordinary(int fd, unsigned long number)
{
    return number < DC_ORDINARY_SYSCALLS && dc_fd_identity(fd)->ordinary_syscalls >> number & 1;
}

enum defcheck_match dc_find_syscall(struct dc_call *call)
{
    unsigned long number = (unsigned long)call->syscall->number;
    int kind = number < ROUTED_SYSCALLS ? routes[number].kind : ROUTE_UNKNOWN;
    if (kind == ROUTE_FIXED || (kind == ROUTE_UNLESS_FD_IS_SPECIAL &&
                                is_ordinary((int)call->shared.arguments[0], number))) {
        call->wrapper = routes[number].wrapper;
        return DEFCHECK_MATCH_ANY;
    }
    return find_and_remember(call);
}

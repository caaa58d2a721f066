/* Finds the wrapper for a call among the spec modules, and remembers the way. */
#include "fd-identity.h"
#include "host.h"

#include <string.h>

#define MAX_ADDED_MODULES 100
#define ROUTED_SYSCALLS 512
#define ROUTED_REQUEST_BITS 8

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

/* The built-in modules from `first` to before `end` include all that know the number. */
struct candidates {
    uint32_t number;
    uint16_t first, end;
};

static _Atomic struct candidates request_routes[1 << ROUTED_REQUEST_BITS];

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

static struct candidates every_module(void)
{
    return (struct candidates){.end =
                                   (uint16_t)(__stop_defcheck_modules - __start_defcheck_modules)};
}

static struct candidates candidates_for_request(struct dc_call *call)
{
    uint32_t number = (uint32_t)call->shared.arguments[1];
    _Atomic struct candidates *route =
        &request_routes[number * 0x9e3779b9U >> (32 - ROUTED_REQUEST_BITS)];
    struct candidates known = atomic_load_explicit(route, memory_order_relaxed);
    if (DC_LIKELY(known.number == number && known.end))
        return known;
    known = (struct candidates){.number = number};
    for (uint16_t i = 0; i < every_module().end; i++)
        if (ask(&__start_defcheck_modules[i], call, true, &(struct defcheck_wrapper){0})) {
            known.first = known.end ? known.first : i;
            known.end = i + 1;
        }
    atomic_store_explicit(route, known, memory_order_relaxed);
    return known;
}

/* Any entry of an added module wins. Among the built-in ones, an entry for the fd's class does. */
static enum defcheck_match search(struct dc_call *call, bool is_ioctl,
                                  struct defcheck_wrapper *best)
{
    enum defcheck_match best_match = DEFCHECK_MATCH_NONE;
    struct candidates built_in = is_ioctl ? candidates_for_request(call) : every_module();
    const struct defcheck_module *first = &__start_defcheck_modules[built_in.first];
    for (size_t i = 0; i < added_count + built_in.end - built_in.first; i++) {
        bool is_added = i < added_count;
        struct defcheck_wrapper found = {0};
        enum defcheck_match match =
            ask(is_added ? added[added_count - 1 - i] : &first[i - added_count], call, is_ioctl,
                &found);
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

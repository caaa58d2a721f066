/* The remembered ways from a call to its wrapper. */
#ifndef DEFCHECK_ENGINE_ROUTES_H
#define DEFCHECK_ENGINE_ROUTES_H

#include "fd-identity.h"

#include "runtime/base/hash.h"
#include "wrappers/backend/call.h"

#define DC_ROUTE_BITS 10

/* Never changed once it is listed, and never freed. */
struct dc_route {
    const struct dc_route *next;
    uint64_t key;
    const struct dc_fd_identity *identity; /* NULL in the route that is looked up first */
    bool depends_on_fd;                    /* then there is a route for each identity */
    bool distrusts_cache; /* a stale identity would raise false alarms, or warnings */
    bool is_quick;
    enum defcheck_match match;
    struct defcheck_wrapper wrapper;
    defcheck_phase *quick_pre, *quick_post; /* see wrappers/engine/quick-host.h */
};

extern const struct dc_route *_Atomic dc_routes[1 << DC_ROUTE_BITS];

/* Keeps an ioctl request apart from the syscall of the same number. */
#define DC_KEY_IS_REQUEST (UINT64_C(1) << 32)

static inline uint64_t dc_route_key(const struct dc_syscall *syscall, bool is_request)
{
    return is_request ? DC_KEY_IS_REQUEST | (uint32_t)syscall->registers[1]
                      : (uint32_t)syscall->number;
}

static inline const struct dc_route *_Atomic *dc_route_list(uint64_t key,
                                                            const struct dc_fd_identity *identity)
{
    return &dc_routes[dc_hash(key + (uintptr_t)identity, DC_ROUTE_BITS)];
}

static inline const struct dc_route *dc_listed_route(uint64_t key,
                                                     const struct dc_fd_identity *identity)
{
    const struct dc_route *route = *dc_route_list(key, identity);
    while (route && DC_UNLIKELY(route->key != key || route->identity != identity))
        route = route->next;
    return route;
}

/* NULL if the call is new, or the kernel must be asked what its descriptor is. */
static inline const struct dc_route *dc_known_route(const struct dc_syscall *syscall,
                                                    bool is_request, bool trusts_cache)
{
    uint64_t key = dc_route_key(syscall, is_request);
    const struct dc_route *route = dc_listed_route(key, NULL);
    if (!route || !route->depends_on_fd)
        return route;
    const struct dc_fd_identity *identity = dc_cached_fd_identity((int)syscall->registers[0]);
    route = identity ? dc_listed_route(key, identity) : NULL;
    return route && route->distrusts_cache && !trusts_cache ? NULL : route;
}

struct dc_call;

/* Whether an added module has this request for other descriptors, and which, counting from 0. */
bool dc_find_module_for_other_fd(const struct dc_call *call, size_t *index);

#endif

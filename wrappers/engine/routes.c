/* Finds the wrapper for a call among the spec modules, and remembers the way. */
#include "routes.h"

#include "built-in.h"
#include "host.h"

#include <string.h>

#define MAX_ADDED_MODULES 100
#define MAX_ROUTES 16384

#define SECTION_END(name) __asm__(name) __attribute__((weak, visibility("hidden")))
extern const struct dc_built_in built_in[] SECTION_END("__start_" DC_BUILT_IN_SECTION);
extern const struct dc_built_in built_in_end[] SECTION_END("__stop_" DC_BUILT_IN_SECTION);

const struct dc_route *_Atomic dc_routes[1 << DC_ROUTE_BITS];
static atomic_uint route_count;

static struct dc_finders added[MAX_ADDED_MODULES];
static size_t added_count;

const char *dc_add_module(const struct defcheck_module *module)
{
    if (module->version > DEFCHECK_WRAPPER_VERSION)
        return "it was built by a later version of defcheck-spec";
    if (strcmp(module->abi, DEFCHECK_ABI) != 0)
        return "it was built for another ABI";
    if (added_count == MAX_ADDED_MODULES)
        return "too many modules are loaded";
    added[added_count++] = (struct dc_finders){module->find_syscall, module->find_ioctl};
    for (size_t i = 0; i < DC_COUNT(dc_routes); i++)
        dc_routes[i] = NULL;
    return NULL;
}

static enum defcheck_match ask(const struct dc_finders *module, struct dc_call *call,
                               bool is_request, struct defcheck_wrapper *found)
{
    defcheck_finder *find = is_request ? module->ioctl : module->syscall;
    uint32_t number = (uint32_t)dc_route_key(call->syscall, is_request);
    return find ? find(&call->shared, number, found) : DEFCHECK_MATCH_NONE;
}

bool dc_find_module_for_other_fd(const struct dc_call *call, size_t *index)
{
    struct dc_call copy = *call;
    for (*index = 0; *index < added_count; ++*index)
        if (ask(&added[*index], &copy, true, &(struct defcheck_wrapper){0}) ==
            DEFCHECK_MATCH_OTHER_FD)
            return true;
    return false;
}

/* A quick call runs one wrapper and nothing else: not ioctl's own, nor the account of rings. */
static bool may_be_quick(struct dc_call *call, bool is_request)
{
    for (size_t i = 0; is_request && i < added_count; i++)
        if (ask(&added[i], call, false, &(struct defcheck_wrapper){0}))
            return false;
    return call->syscall->number != SYS_io_uring_setup;
}

static void add_quick_wrapper(struct dc_route *route, struct dc_call *call, bool is_request,
                              const struct dc_finders *quick)
{
    struct defcheck_wrapper found = {0};
    route->is_quick = quick && may_be_quick(call, is_request) &&
                      ask(quick, call, is_request, &found) == route->match;
    route->quick_pre = found.pre;
    route->quick_post = found.post;
}

/* Any entry of an added module wins. Among the built-in ones, an entry for the fd's class does. */
static void search(struct dc_route *route, struct dc_call *call, bool is_request)
{
    call->asked_about_fd = call->answer_was_fleeting = false;
    for (size_t i = 0; i < added_count + (size_t)(built_in_end - built_in); i++) {
        bool is_added = i < added_count;
        struct defcheck_wrapper found = {0};
        enum defcheck_match match =
            ask(is_added ? &added[added_count - 1 - i] : &built_in[i - added_count].full, call,
                is_request, &found);
        if (match <= route->match)
            continue;
        route->match = match;
        route->wrapper = found;
        if (!is_added && match >= DEFCHECK_MATCH_ANY)
            add_quick_wrapper(route, call, is_request, built_in[i - added_count].quick);
        if (match >= (is_added ? DEFCHECK_MATCH_ANY : DEFCHECK_MATCH_CLASS))
            break;
    }
    route->distrusts_cache = is_request || route->match == DEFCHECK_MATCH_CLASS;
}

/* Two threads may each list the same route, which does no harm. */
static void remember(const struct dc_route *draft)
{
    if (route_count >= MAX_ROUTES || dc_listed_route(draft->key, draft->identity))
        return;
    struct dc_route *route = dc_allocate_forever(sizeof *route);
    if (!route)
        return;
    route_count++;
    *route = *draft;
    const struct dc_route *_Atomic *list = dc_route_list(route->key, route->identity);
    while (!atomic_compare_exchange_weak(list, &route->next, route)) {
    }
}

static const struct dc_route *learn(struct dc_route *draft, struct dc_call *call, bool is_request)
{
    int fd = (int)call->shared.arguments[0];
    *draft = (struct dc_route){.key = dc_route_key(call->syscall, is_request)};
    /* Without the trap, a close inside libc goes unseen. */
    if (dc_listed_route(draft->key, NULL)) {
        dc_refresh_fd(fd);
        draft->identity = dc_fd_identity(fd);
        const struct dc_route *route = dc_listed_route(draft->key, draft->identity);
        if (route)
            return route;
    }
    search(draft, call, is_request);
    if (call->asked_about_fd && !draft->identity) {
        remember(&(struct dc_route){.key = draft->key, .depends_on_fd = true});
        if (dc_refresh_fd(fd)) {
            *draft = (struct dc_route){.key = draft->key};
            search(draft, call, is_request);
        }
    } else if (draft->match && !call->answer_was_fleeting &&
               (!draft->identity || draft->identity == dc_cached_fd_identity(fd))) {
        remember(draft);
    }
    return draft;
}

static enum defcheck_match find(struct dc_call *call, bool is_request)
{
    struct dc_route draft;
    const struct dc_route *route = dc_known_route(call->syscall, is_request, false);
    if (!route)
        route = learn(&draft, call, is_request);
    if (route->match >= DEFCHECK_MATCH_ANY)
        call->wrapper = route->wrapper;
    call->must_verify_fd = is_request && !route->identity;
    return route->match;
}

enum defcheck_match dc_find_syscall(struct dc_call *call)
{
    return find(call, false);
}

enum defcheck_match dc_find_ioctl(struct dc_call *call)
{
    return find(call, true);
}

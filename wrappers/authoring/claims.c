#include "claims.h"

#include <limits.h>
#include <linux/ioctl.h>

#define MAX_PIECE_SIZE 8192

static struct dc_claims *claims_of(struct defcheck_call *shared)
{
    return (struct dc_claims *)shared;
}

static void take(struct defcheck_call *shared, const struct defcheck_place *place,
                 const char *field, size_t offset, int64_t wanted, unsigned claim)
{
    struct dc_claims *claims = claims_of(shared);
    size_t size = defcheck_clip(place, offset, wanted);
    if (shared->label.text != claims->request)
        claims->command = shared->label.text;
    if (size)
        claims->take(claims, place, field, place->address + offset, size, claim);
}

#define CHECK(name, claim)                                                             \
    static void name(struct defcheck_call *shared, const struct defcheck_place *place, \
                     const char *field, size_t offset, int64_t size)                   \
    {                                                                                  \
        take(shared, place, field, offset, size, claim);                               \
    }
CHECK(reads, DC_CLAIM_READ)
CHECK(lends, DC_CLAIM_SHARED)

/* Drivers copy a whole _IOWR argument in and back, so its holes return as they were. */
static void will_write(struct defcheck_call *shared, const struct defcheck_place *place,
                       const char *field, size_t offset, int64_t size)
{
    bool is_copied_back = dc_call_of(shared)->syscall->number == SYS_ioctl && !field &&
                          place->address == shared->arguments[2] &&
                          _IOC_DIR((uint32_t)shared->arguments[1]) == (_IOC_READ | _IOC_WRITE);
    take(shared, place, field, offset, size, is_copied_back ? 0 : DC_CLAIM_OUTPUT);
}

static void reads_string(struct defcheck_call *shared, const struct defcheck_place *place)
{
    reads(shared, place, NULL, 0, (int64_t)dc_string_size(place->address, place->size));
}

/* Never, so that the wrapper goes on to name each field. */
static bool is_clean(struct defcheck_call *shared, const struct defcheck_place *place,
                     size_t offset, int64_t size)
{
    take(shared, place, NULL, offset, size, 0);
    return false;
}

static void wrote(struct defcheck_call *shared, const struct defcheck_place *place, size_t offset,
                  int64_t size)
{
    if (shared->wrote)
        take(shared, place, NULL, offset, size, claims_of(shared)->claim_of_writes);
}

static void wrote_string(struct defcheck_call *shared, const struct defcheck_place *place)
{
    bool is_forecast = claims_of(shared)->claim_of_writes == DC_CLAIM_MAY_WRITE;
    wrote(shared, place, 0,
          is_forecast ? DEFCHECK_ALL : (int64_t)dc_string_size(place->address, place->size));
}

static void shares(struct defcheck_call *shared, const struct defcheck_place *place, size_t offset,
                   int64_t size)
{
    take(shared, place, NULL, offset, size, DC_CLAIM_SHARED);
}

static bool enter(struct defcheck_call *shared, struct defcheck_place *place,
                  const struct defcheck_place *parent, const char *name, uintptr_t address,
                  int64_t size)
{
    bool exists = dc_host.enter(shared, place, parent, name, address, size);
    if (exists && size != DEFCHECK_ALL)
        take(shared, place, NULL, 0, size, 0);
    return exists;
}

/* The real run of the pre wrapper has kept the value. The spec depends on it, as on an input. */
static void keep(struct defcheck_call *shared, uintptr_t address, size_t size)
{
    struct dc_claims *claims = claims_of(shared);
    if (address && !claims->name)
        claims->take(claims, NULL, NULL, address, size, DC_CLAIM_READ);
}

static void unhandled(struct defcheck_call *shared, const char *what, int64_t value)
{
    (void)what;
    (void)value;
    claims_of(shared)->met_unhandled = true;
}

static void note(struct defcheck_call *shared, const char *kind, int64_t id, int owner,
                 int64_t size)
{
    (void)shared, (void)kind, (void)id, (void)owner, (void)size;
}

static void watch(struct dc_claims *claims, const struct defcheck_place *place, const char *field,
                  uintptr_t address, size_t size, unsigned claim)
{
    (void)place, (void)field, (void)claim;
    uintptr_t end = address + dc_min(size, MAX_PIECE_SIZE);
    /* The next page may be defcheck's own, and change meanwhile. */
    end += dc_min(claims->margin, -end % DC_PAGE_SIZE);
    if (end < address)
        return;
    for (size_t i = claims->window_count; i--;) {
        struct dc_window *other = &claims->windows[i];
        if (other->address > end || address > other->address + other->size)
            continue;
        end = dc_max(end, other->address + other->size);
        address = dc_min(address, other->address);
        *other = claims->windows[--claims->window_count];
    }
    if (claims->window_count < DC_MAX_WINDOWS)
        claims->windows[claims->window_count++] =
            (struct dc_window){.address = address, .size = end - address};
}

static void flag(struct dc_claims *claims, const struct defcheck_place *place, const char *field,
                 uintptr_t address, size_t size, unsigned claim)
{
    (void)place, (void)field;
    uintptr_t last = address + size - 1;
    for (size_t i = 0; claim && i < claims->window_count; i++) {
        const struct dc_window *window = &claims->windows[i];
        for (uintptr_t at = dc_max(address, window->address);
             at <= last && at - window->address < window->size; at++)
            claims->claims[window->first + at - window->address] |= claim;
    }
}

static void seek(struct dc_claims *claims, const struct defcheck_place *place, const char *field,
                 uintptr_t address, size_t size, unsigned claim)
{
    (void)claim;
    /* A field that ends before the byte would mislead; the object that holds it does not. */
    if (address > claims->sought || address < claims->nearest ||
        (field && claims->sought - address >= size))
        return;
    claims->nearest = address;
    *claims->name = dc_text_in(claims->name->data, claims->name->capacity);
    dc_add_path(claims->name, &claims->call, place, field);
}

static void copy_windows(struct dc_claims *claims)
{
    size_t used = 0;
    for (size_t i = 0; i < claims->window_count; i++) {
        struct dc_window *window = &claims->windows[i];
        size_t wanted = dc_min(window->size, DC_MAX_WATCHED_BYTES - used);
        window->first = used;
        for (window->size = 0; window->size < wanted;) {
            uintptr_t at = window->address + window->size;
            size_t piece = dc_min(wanted - window->size, DC_PAGE_SIZE - at % DC_PAGE_SIZE);
            if (!dc_backend_read(&claims->before[used], at, piece))
                break;
            window->size += piece;
            used += piece;
        }
    }
}

static void run_post(struct dc_claims *claims, long result, unsigned claim_of_writes)
{
    claims->call.shared.result = result;
    claims->call.shared.wrote = !dc_failed(result);
    claims->claim_of_writes = claim_of_writes;
    dc_run_phase(&claims->call, claims->call.wrapper.post);
}

void dc_claims_before(struct dc_claims *claims, const struct dc_call *call, size_t margin)
{
    static const unsigned long all_defined[DC_SYSCALL_ARGUMENTS];
    struct defcheck_host *host = &claims->host;
    *host = dc_host;
    host->reads = reads;
    host->will_write = will_write;
    host->lends = lends;
    host->reads_string = reads_string;
    host->is_clean = is_clean;
    host->keep = keep;
    host->wrote = wrote;
    host->wrote_string = wrote_string;
    host->shared = shares;
    host->creates = host->releases = note;
    host->enter = enter;
    host->unhandled = unhandled;
    claims->call = *call;
    claims->call.shared.host = host;
    claims->call.shared.undefined_bits = all_defined;
    claims->request = call->shared.label.text;
    claims->margin = margin;

    claims->take = watch;
    dc_run_phase(&claims->call, call->wrapper.pre);
    dc_watch_strays(claims);
    copy_windows(claims);
    claims->take = flag;
    dc_run_phase(&claims->call, call->wrapper.pre);
    bool met_unhandled = claims->met_unhandled;
    run_post(claims, INT_MAX, DC_CLAIM_MAY_WRITE);
    claims->met_unhandled = met_unhandled;
}

void dc_claims_after(struct dc_claims *claims, long result)
{
    run_post(claims, result, DC_CLAIM_WROTE);
}

size_t dc_claims_name(struct dc_claims *claims, uintptr_t address, struct dc_text *name)
{
    claims->take = seek;
    claims->sought = address;
    claims->nearest = 0;
    claims->name = name;
    *name = dc_text_in(name->data, name->capacity);
    dc_add_path(name, &claims->call, NULL, NULL);
    dc_run_phase(&claims->call, claims->call.wrapper.pre);
    claims->name = NULL;
    return claims->nearest ? address - claims->nearest : 0;
}

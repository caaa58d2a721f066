#include "usage.h"

#include "internal/record.h"
#include "internal/report.h"
#include "internal/sparse.h"

#include <string.h>
#include <time.h>

struct dc_lock dc_usage_lock;
struct dc_site_list dc_holding_sites, dc_calling_sites;

static struct dc_sparse sites_by_stack;

struct dc_site *dc_site_for(struct dc_site_list *list, dc_stack_id stack, const char *label)
{
    struct dc_site **chain = dc_sparse_make(
        &sites_by_stack, 2 * (uintptr_t)stack + (list == &dc_calling_sites), sizeof(void *));
    for (struct dc_site *site = *chain; site; site = site->next_of_stack)
        if (strcmp(site->label, label) == 0)
            return site;
    size_t size = strlen(label) + 1;
    struct dc_site *site = dc_allocate_forever(sizeof *site + size);
    if (!site)
        dc_fatal(DC_NO_ROOM_MESSAGE);
    *site = (struct dc_site){.next = list->first,
                             .next_of_stack = *chain,
                             .stack = stack,
                             .number = list->count++,
                             .label = memcpy(site + 1, label, size)};
    return list->first = *chain = site;
}

void dc_sites_send(const struct dc_site_list *list)
{
    for (const struct dc_site *site = list->first; site; site = site->next)
        dc_profile_add_stack(site->number, site->label, site->stack);
}

int64_t dc_nanoseconds_now(void)
{
    long time[2] = {0};
    DC_SYSCALL(SYS_clock_gettime, CLOCK_MONOTONIC, time);
    return time[0] * INT64_C(1000000000) + time[1];
}

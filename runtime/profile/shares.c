#include "profile.h"

#include "runtime/base/fatal.h"
#include "runtime/base/sparse.h"
#include "runtime/errors/profile-link.h"

#include <string.h>
#include <time.h>

struct dc_lock dc_profiling_lock;
struct dc_share_list dc_holding_shares, dc_calling_shares;

static struct dc_sparse shares_by_stack;

struct dc_share *dc_share_for(struct dc_share_list *list, dc_stack_id stack, const char *label)
{
    struct dc_share **chain = dc_sparse_make(
        &shares_by_stack, 2 * (uintptr_t)stack + (list == &dc_calling_shares), sizeof(void *));
    for (struct dc_share *share = *chain; share; share = share->next_of_stack)
        if (strcmp(share->label, label) == 0)
            return share;
    size_t size = strlen(label) + 1;
    struct dc_share *share = dc_allocate_forever(sizeof *share + size);
    if (!share)
        dc_fatal(DC_NO_ROOM_MESSAGE);
    *share = (struct dc_share){.next = list->first,
                               .next_of_stack = *chain,
                               .stack = stack,
                               .number = list->count++,
                               .label = memcpy(share + 1, label, size)};
    return list->first = *chain = share;
}

void dc_shares_send(const struct dc_share_list *list)
{
    for (const struct dc_share *share = list->first; share; share = share->next)
        dc_profile_add_stack(share->number, share->label, share->stack);
}

int64_t dc_nanoseconds_now(void)
{
    long time[2] = {0};
    DC_SYSCALL(SYS_clock_gettime, CLOCK_MONOTONIC, time);
    return time[0] * INT64_C(1000000000) + time[1];
}

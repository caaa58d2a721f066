/* Memory over time, by stack. */
#include "profile.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/profile-link.h"
#include "runtime/errors/report.h"
#include "runtime/options/options.h"
#include "runtime/stack/allocation.h"

#define MAX_SNAPSHOTS 100
#define GROWERS_SHOWN 5
#define NANOSECONDS_PER_MILLISECOND 1000000

struct snapshot {
    int64_t moment, time;
    struct dc_vector samples;
};

struct grower {
    uintptr_t growth;
    const struct dc_share *share;
};

bool dc_memory_is_profiled;

static struct snapshot snapshots[MAX_SNAPSHOTS];
static size_t snapshot_count;
static int64_t started, turnover, total, interval;

/* A peak copies nothing. A share saves its share when it first changes afterwards. */
static struct snapshot peak;
static int64_t peak_total;
static uint64_t peak_number;

static struct snapshot this_moment(void)
{
    if (dc_options.time_unit == DC_TIME_IN_BYTES)
        return (struct snapshot){.moment = turnover, .time = turnover};
    int64_t elapsed = dc_nanoseconds_now() - started;
    return (struct snapshot){.moment = elapsed, .time = elapsed / NANOSECONDS_PER_MILLISECOND};
}

static void sample(struct snapshot *snapshot, bool at_peak)
{
    for (const struct dc_share *share = dc_holding_shares.first; share; share = share->next) {
        int64_t bytes =
            at_peak && share->peak_seen == peak_number ? share->bytes_at_peak : share->bytes;
        if (bytes > 0)
            DC_PUSH(&snapshot->samples, struct dc_sample) =
                (struct dc_sample){.stack = share->number, .bytes = (uint64_t)bytes};
    }
}

static void halve_snapshots(void)
{
    for (size_t i = 0; i < MAX_SNAPSHOTS; i++)
        if (i % 2)
            dc_vector_release(&snapshots[i].samples);
        else
            snapshots[i / 2] = snapshots[i];
    snapshot_count = MAX_SNAPSHOTS / 2;
    interval = snapshots[snapshot_count - 1].moment / (int64_t)snapshot_count;
}

static void sample_moment(void)
{
    struct snapshot now = this_moment();
    if (total > peak_total) {
        peak = now;
        peak_total = total;
        peak_number++;
    }
    if (snapshot_count && now.moment - snapshots[snapshot_count - 1].moment < interval)
        return;
    if (snapshot_count == MAX_SNAPSHOTS)
        halve_snapshots();
    sample(&now, false);
    snapshots[snapshot_count++] = now;
}

void dc_share_change(struct dc_share *share, int64_t count, int64_t bytes)
{
    if (share->peak_seen != peak_number) {
        share->peak_seen = peak_number;
        share->bytes_at_peak = share->bytes;
    }
    share->count += count;
    share->bytes += bytes;
    total += bytes;
    turnover += bytes < 0 ? -bytes : bytes;
    if (dc_memory_is_profiled && bytes)
        sample_moment();
}

void dc_memory_profile_heap(dc_stack_id allocated, int change, size_t size)
{
    if (dc_is_own_allocation(allocated))
        return;
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    dc_share_change(dc_share_for(&dc_holding_shares, allocated, ""), change,
                    change * (int64_t)size);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
}

static void count_early_block(const struct dc_block *block, void *unused)
{
    (void)unused;
    dc_memory_profile_heap(block->info->allocated, 1, dc_block_size(block));
}

void dc_memory_profile_start(void)
{
    started = dc_nanoseconds_now();
    dc_memory_is_profiled = true;
    sample_moment();
    dc_for_each_live_block(count_early_block, NULL);
}

static void send_snapshot(const struct snapshot *snapshot)
{
    dc_profile_add_samples(snapshot->samples.data, DC_LENGTH(&snapshot->samples, struct dc_sample));
    dc_profile_end_snapshot((uint64_t)snapshot->time, snapshot == &peak);
}

void dc_memory_profile_render(struct dc_vector *file)
{
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    struct snapshot now = this_moment();
    sample(&now, false);
    sample(&peak, true);
    dc_shares_send(&dc_holding_shares);
    size_t i = 0;
    for (; i < snapshot_count && snapshots[i].moment <= peak.moment; i++)
        send_snapshot(&snapshots[i]);
    send_snapshot(&peak);
    for (; i < snapshot_count; i++)
        send_snapshot(&snapshots[i]);
    send_snapshot(&now);
    dc_profile_render(DC_PROFILE_MASSIF, file);
    dc_vector_release(&now.samples);
    dc_vector_release(&peak.samples);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
}

static void print_grower(const struct grower *grower, size_t rank)
{
    const struct dc_share *share = grower->share;
    char buffer[2 * DC_DESCRIPTION_SIZE];
    struct dc_text headline = DC_TEXT(buffer);
    dc_text_format(&headline, "Growth %zu: +", rank);
    dc_text_add_grouped(&headline, grower->growth);
    dc_text_add(&headline, " bytes, to ");
    dc_text_add_grouped(&headline, (uint64_t)share->bytes);
    dc_text_format(&headline, " in %lld of kind %s", (long long)share->count,
                   *share->label ? share->label : "heap block");
    if (share->device)
        dc_text_format(&headline, " on %s", share->device);
    struct dc_report report = {0};
    dc_report_add(&report, headline.data, share->stack);
    dc_report_submit(&report, false);
}

void dc_memory_profile_print_growth(void)
{
    uint64_t mask = dc_lock_without_signals(&dc_profiling_lock);
    char buffer[128];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_add_grouped(&text, (uint64_t)total);
    dc_text_add(&text, " bytes now, ");
    dc_text_add_grouped(&text, (uint64_t)peak_total);
    dc_print("MEMORY SUMMARY: %s at the peak", text.data);

    struct dc_vector growers = {0};
    for (const struct dc_share *share = dc_holding_shares.first; share; share = share->next)
        if (share->bytes > share->bytes_at_mark)
            DC_PUSH(&growers, struct grower) =
                (struct grower){(uintptr_t)(share->bytes - share->bytes_at_mark), share};
    dc_vector_sort(&growers, sizeof(struct grower));
    size_t count = DC_LENGTH(&growers, struct grower);
    for (size_t rank = 1; rank <= dc_min(count, GROWERS_SHOWN); rank++)
        print_grower((struct grower *)growers.data + count - rank, rank);
    dc_vector_release(&growers);
    dc_unlock_with_signals(&dc_profiling_lock, mask);
}

void dc_memory_profile_restart_growth(void)
{
    for (struct dc_share *share = dc_holding_shares.first; share; share = share->next)
        share->bytes_at_mark = share->bytes;
}

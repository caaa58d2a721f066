/* Groups the blocks of a search by stack and kind, and reports them in Memcheck's words. */
#include "leaks.h"

#include "runtime/base/sparse.h"
#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/ledger.h"
#include "runtime/errors/report.h"
#include "runtime/options/options.h"
#include "runtime/stack/allocation.h"

static const struct {
    const char *wording, *name, *xml_kind;
} kinds[DC_LEAK_KINDS + 1] = {
    {"definitely lost", "definite", "Leak_DefinitelyLost"},
    {"indirectly lost", "indirect", "Leak_IndirectlyLost"},
    {"possibly lost", "possible", "Leak_PossiblyLost"},
    {"still reachable", "reachable", "Leak_StillReachable"},
    {.wording = "     suppressed"},
};

struct loss {
    struct dc_amount amount;
    size_t indirect_bytes;
};

struct loss_record {
    uintptr_t total_bytes; /* to sort by */
    dc_stack_id stack;
    enum dc_leak_kind kind;
};

/* By stack and kind. */
struct history {
    struct loss now, before;
    unsigned search; /* the one that `now` is from */
};

struct searching {
    struct dc_vector blocks;
    bool with_caller;
};

static struct dc_lock lock;
static struct dc_sparse histories;
static unsigned searches;
static struct dc_amount totals[DC_LEAK_KINDS + 1];

static struct history *history_of(dc_stack_id stack, enum dc_leak_kind kind)
{
    return dc_sparse_make(&histories, (uintptr_t)stack * DC_LEAK_KINDS + kind,
                          sizeof(struct history));
}

static size_t total_bytes(const struct loss *loss)
{
    return loss->amount.bytes + loss->indirect_bytes;
}

static void group(const struct dc_vector *blocks, struct dc_vector *losses)
{
    searches++;
    DC_FOR_EACH(struct dc_leak_block, block, blocks)
    {
        if (block->kind == DC_LEAK_LIBCS_OWN)
            continue;
        struct history *history = history_of(block->allocated, block->kind);
        if (history->search != searches) {
            struct loss before = history->search == searches - 1 ? history->now : (struct loss){0};
            *history = (struct history){.before = before, .search = searches};
            DC_PUSH(losses, struct loss_record) =
                (struct loss_record){0, block->allocated, block->kind};
        }
        history->now.amount.bytes += block->size;
        history->now.amount.blocks++;
        history->now.indirect_bytes += block->indirect_bytes;
    }
    DC_FOR_EACH(struct loss_record, loss, losses)
    loss->total_bytes = total_bytes(&history_of(loss->stack, loss->kind)->now);
    dc_vector_sort(losses, sizeof(struct loss_record));
}

static void add_number(struct dc_text *text, size_t now, size_t before, bool with_change)
{
    dc_text_add_grouped(text, now);
    if (with_change) {
        dc_text_add(text, now >= before ? " (+" : " (-");
        dc_text_add_grouped(text, dc_max(now, before) - dc_min(now, before));
        dc_text_add(text, ")");
    }
}

static void add_loss(struct dc_text *text, const struct loss *now, const struct loss *before,
                     bool with_change)
{
    add_number(text, total_bytes(now), total_bytes(before), with_change);
    if (now->indirect_bytes) {
        dc_text_add(text, " (");
        add_number(text, now->amount.bytes, before->amount.bytes, with_change);
        dc_text_add(text, " direct, ");
        add_number(text, now->indirect_bytes, before->indirect_bytes, with_change);
        dc_text_add(text, " indirect)");
    }
    dc_text_add(text, " bytes in ");
    add_number(text, now->amount.blocks, before->amount.blocks, with_change);
    dc_text_add(text, " blocks");
}

static void print_amount(const char *indent, const char *label, struct dc_amount now,
                         struct dc_amount before, bool with_change)
{
    char buffer[160];
    struct dc_text text = DC_TEXT(buffer);
    add_loss(&text, &(struct loss){.amount = now}, &(struct loss){.amount = before}, with_change);
    dc_print("%s%s: %s", indent, label, text.data);
}

static void submit(const struct dc_leak_check *check, const struct loss_record *loss, size_t number,
                   size_t count)
{
    const struct history *history = history_of(loss->stack, loss->kind);
    char buffer[256];
    struct dc_text headline = DC_TEXT(buffer);
    add_loss(&headline, &history->now, &history->before, check->only_growth);
    dc_text_format(&headline, " are %s in loss record %zu of %zu", kinds[loss->kind].wording,
                   number, count);
    struct dc_report report = {.kind = kinds[loss->kind].xml_kind,
                               .suppression_kind = "Leak",
                               .suppression_detail = kinds[loss->kind].name,
                               .bytes = loss->total_bytes,
                               .blocks = history->now.amount.blocks};
    dc_report_add(&report, headline.data, loss->stack);

    bool has_grown = loss->total_bytes > total_bytes(&history->before) ||
                     report.blocks > history->before.amount.blocks;
    bool is_wanted = check->is_full && (has_grown || !check->only_growth);
    /* Growth is the point of such a search, also in blocks that are still reachable. */
    bool is_shown = is_wanted && (dc_options.show_leak_kinds >> loss->kind & 1 ||
                                  (check->only_growth && check->stopped));
    bool is_error =
        is_wanted && !check->stopped && dc_options.errors_for_leak_kinds >> loss->kind & 1;
    enum dc_fate fate =
        is_shown ? dc_report_submit(&report, is_error) : dc_report_judge(&report, is_error);
    struct dc_amount *total = &totals[fate == DC_FATE_KEPT ? loss->kind : DC_LEAK_HIDDEN];
    total->bytes += history->now.amount.bytes;
    total->blocks += history->now.amount.blocks;
}

static struct dc_amount with_other_processes(struct dc_amount own, size_t kind)
{
    if (!dc_leads_run())
        return own;
    return (struct dc_amount){own.bytes + dc_ledger->leaks[kind].bytes,
                              own.blocks + dc_ledger->leaks[kind].blocks};
}

static void print_in_use(const struct dc_vector *losses)
{
    struct dc_amount all = {0};
    for (size_t kind = 0; kind < DC_COUNT(totals); kind++)
        all = with_other_processes(all, kind);
    DC_FOR_EACH(struct loss_record, loss, losses)
    {
        all.bytes += history_of(loss->stack, loss->kind)->now.amount.bytes;
        all.blocks += history_of(loss->stack, loss->kind)->now.amount.blocks;
    }
    dc_print("HEAP SUMMARY:");
    print_amount("    ", "in use at exit", all, all, false);
    dc_print("%s", "");
}

static void search(const struct dc_stopped_threads *others, void *context)
{
    struct searching *searching = context;
    dc_leak_search(&searching->blocks, others, searching->with_caller);
}

static void find_losses(const struct dc_leak_check *check, struct dc_vector *losses)
{
    struct searching searching = {.with_caller = !check->stopped};
    if (check->stopped)
        search(check->stopped, &searching);
    else if (dc_with_threads_stopped(search, &searching) != 0)
        dc_print("The other threads could not be stopped: a block that only their registers point "
                 "to shows as lost");
    group(&searching.blocks, losses);
    dc_vector_release(&searching.blocks);
}

static void leave_totals_to_leader(void)
{
    for (size_t kind = 0; kind < DC_COUNT(totals); kind++) {
        dc_ledger->leaks[kind].bytes += totals[kind].bytes;
        dc_ledger->leaks[kind].blocks += totals[kind].blocks;
    }
}

static void print_totals(const struct dc_leak_check *check, const struct dc_amount *before)
{
    struct dc_amount now[DC_COUNT(totals)];
    bool has_blocks = false;
    for (size_t kind = 0; kind < DC_COUNT(now); kind++) {
        now[kind] = check->at_exit ? with_other_processes(totals[kind], kind) : totals[kind];
        has_blocks |= now[kind].blocks != 0;
    }
    dc_print(has_blocks ? "LEAK SUMMARY:" : "All heap blocks were freed -- no leaks are possible");
    for (size_t kind = 0; has_blocks && kind < DC_COUNT(now); kind++)
        print_amount("   ", kinds[kind].wording, now[kind], before[kind], check->only_growth);
    if (!check->is_full && now[DC_LEAK_DEFINITE].blocks + now[DC_LEAK_POSSIBLE].blocks)
        dc_print("Rerun with --leak-check=full to see details of leaked memory");
    dc_print("%s", "");
}

void dc_check_leaks(struct dc_leak_check check)
{
    uint64_t mask = dc_lock_without_signals(&lock);
    struct dc_vector losses = {0};
    find_losses(&check, &losses);
    bool is_left_to_leader = check.at_exit && dc_leader_sums_up();
    if (check.at_exit && !is_left_to_leader)
        print_in_use(&losses);

    struct dc_amount before[DC_COUNT(totals)];
    for (size_t kind = 0; kind < DC_COUNT(totals); kind++) {
        before[kind] = totals[kind];
        totals[kind] = (struct dc_amount){0};
    }
    size_t number = 0;
    DC_FOR_EACH(struct loss_record, loss, &losses)
    submit(&check, loss, ++number, DC_LENGTH(&losses, struct loss_record));
    if (is_left_to_leader)
        leave_totals_to_leader();
    else
        print_totals(&check, before);
    dc_vector_release(&losses);
    dc_unlock_with_signals(&lock, mask);
}

size_t dc_leak_total(enum dc_leak_kind kind, bool in_blocks)
{
    return in_blocks ? totals[kind].blocks : totals[kind].bytes;
}

static void count_block(const struct dc_block *block, void *amount)
{
    if (dc_is_own_allocation(block->info->allocated))
        return;
    ((struct dc_amount *)amount)->bytes += dc_block_size(block);
    ((struct dc_amount *)amount)->blocks++;
}

void dc_print_heap_in_use(void)
{
    struct dc_amount all = {0};
    dc_for_each_live_block(count_block, &all);
    print_amount("", "Heap in use", all, all, false);
}

void dc_leaks_after_fork(void)
{
    lock = (struct dc_lock){0};
}

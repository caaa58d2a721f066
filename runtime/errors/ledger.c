#include "ledger.h"

#include "log.h"
#include "session.h"

#include "runtime/base/fatal.h"
#include "runtime/base/private-fd.h"
#include "runtime/process/proc.h"
#include "runtime/shadow/pattern.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

#define FILE_NAME "defcheck-run"
#define LEADER 1

struct dc_ledger *dc_ledger;

static struct dc_private_fd file;

/* This process's number among the members. Process ids repeat, and differ between namespaces. */
static atomic_uint member;

static bool map(long fd)
{
    long start = DC_SYSCALL(DC_SYS_MMAP, NULL, sizeof *dc_ledger, PROT_READ | PROT_WRITE,
                            MAP_SHARED | (fd < 0 ? MAP_ANONYMOUS : 0), fd);
    if (dc_failed(start))
        return false;
    dc_pages_adopt((uintptr_t)start, sizeof *dc_ledger);
    dc_ledger = (struct dc_ledger *)start;
    return true;
}

static bool join(long fd)
{
    uint32_t size = 0;
    dc_read_at(fd, &size, sizeof size, offsetof(struct dc_ledger, size));
    return size == sizeof *dc_ledger && map(fd);
}

static void try_leaders_descriptor(long number, void *unused)
{
    (void)unused;
    char buffer[64], target[sizeof "/memfd:" FILE_NAME] = "";
    struct dc_text path = DC_TEXT(buffer);
    dc_text_format(&path, "/proc/%zu/fd/%ld", dc_options.launched_pid, number);
    DC_SYSCALL(SYS_readlink, path.data, target, sizeof target - 1);
    if (dc_ledger || strcmp(target, "/memfd:" FILE_NAME) != 0)
        return;
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path.data, O_RDWR | O_CLOEXEC);
    if (dc_failed(fd))
        return;
    if (join(fd))
        dc_private_fd_hold(&file, (int)fd);
    DC_SYSCALL(SYS_close, fd);
}

/* Programs that are not checked pass no descriptor of ours on. */
static void join_by_way_of_proc(void)
{
    char buffer[32];
    struct dc_text folder = DC_TEXT(buffer);
    dc_text_format(&folder, "/proc/%zu/fd", dc_options.launched_pid);
    dc_for_each_number_in(folder.data, try_leaders_descriptor, NULL);
}

/* A file can be passed through exec. One that outgrows `ulimit -f` would raise a signal. */
static bool map_new_file(void)
{
    struct rlimit64 limit = {0};
    DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_FSIZE, NULL, &limit);
    if (limit.rlim_cur < sizeof *dc_ledger)
        return false;
    long fd = DC_SYSCALL(SYS_memfd_create, FILE_NAME, MFD_CLOEXEC);
    if (dc_failed(fd))
        return false;
    bool is_mapped = DC_SYSCALL(SYS_ftruncate, fd, sizeof *dc_ledger) == 0 && map(fd);
    if (is_mapped)
        dc_private_fd_hold(&file, (int)fd);
    DC_SYSCALL(SYS_close, fd);
    return is_mapped;
}

static uint64_t milliseconds_now(void)
{
    long now[2] = {0};
    DC_SYSCALL(SYS_clock_gettime, CLOCK_MONOTONIC, now);
    return (uint64_t)now[0] * 1000 + (uint64_t)now[1] / 1000000;
}

static void begin(void)
{
    if (!map_new_file() && !map(-1))
        dc_fatal("there is no memory for the run's counts");
    dc_ledger->size = sizeof *dc_ledger;
    dc_ledger->leader_pid = (int)DC_SYSCALL(SYS_getpid);
    dc_ledger->started = milliseconds_now();
    dc_ledger->members = member = LEADER;
    for (enum dc_fate fate = 0; fate < DC_FATE_COUNT; fate++) {
        dc_ledger->tallies[fate].errors = dc_inherited.tallies[fate].errors;
        dc_ledger->tallies[fate].contexts = dc_inherited.tallies[fate].contexts;
    }
}

void dc_ledger_start(void)
{
    if (!dc_ledger) {
        dc_private_fd_adopt(&file, dc_inherited.ledger_fd);
        if (file.number && join(file.number))
            member = dc_inherited.member;
        else if (dc_options.launched_pid && (long)dc_options.launched_pid != DC_SYSCALL(SYS_getpid))
            join_by_way_of_proc();
    }
    if (!dc_ledger)
        begin();
    if (dc_leads_run())
        dc_ledger->log_identity = dc_log_identity();
}

void dc_ledger_hand_over(struct dc_handover *handover)
{
    handover->ledger_fd = file.number;
    handover->member = dc_session_is_ours() ? member : 0;
}

void dc_ledger_after_fork(void)
{
    member = 0;
}

static unsigned own_number(void)
{
    if (!member)
        atomic_compare_exchange_strong(&member, &(unsigned){0}, ++dc_ledger->members);
    return member;
}

bool dc_leads_run(void)
{
    return member == LEADER && dc_session_is_ours();
}

static bool shares_leaders_log(void)
{
    return dc_ledger->log_identity == dc_log_identity();
}

bool dc_leader_sums_up(void)
{
    return !dc_leads_run() && !dc_session_is_silent() && !dc_ledger->is_summed_up &&
           shares_leaders_log() && DC_SYSCALL(SYS_kill, dc_ledger->leader_pid, 0) != -ESRCH;
}

struct dc_ledger_entry *dc_ledger_entry_for(uint64_t key, const char *title)
{
    key += !key;
    for (size_t step = 0; step < DC_LEDGER_ENTRIES && !dc_session_is_silent(); step++) {
        size_t index = (size_t)(key + step) % DC_LEDGER_ENTRIES;
        struct dc_ledger_entry *entry = &dc_ledger->entries[index];
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&dc_ledger->keys[index], &found, key)) {
            struct dc_text text = DC_TEXT(entry->title);
            dc_text_add(&text, title);
            return entry;
        }
        if (found == key)
            return entry;
    }
    return NULL;
}

/* True if this process is the first to ask, or was. */
static bool claim(atomic_uint *holder)
{
    unsigned found = 0;
    return atomic_compare_exchange_strong(holder, &found, own_number()) || found == own_number();
}

bool dc_ledger_claim_showing(struct dc_ledger_entry *entry)
{
    return !entry || !shares_leaders_log() || claim(&entry->shown_by);
}

static void add_process(struct dc_ledger_entry *entry)
{
    if (atomic_exchange(&entry->last_counted_by, own_number()) == own_number() ||
        entry->processes++)
        return;
    struct dc_text program = DC_TEXT(entry->first_program);
    dc_text_add(&program, program_invocation_short_name);
    entry->first_pid = (int)DC_SYSCALL(SYS_getpid);
    entry->first_seed = dc_fill_seed();
    dc_ledger->errors_in_order[dc_ledger->error_count++ % DC_LEDGER_ENTRIES] =
        (uint16_t)(entry - dc_ledger->entries);
}

void dc_ledger_count(struct dc_ledger_entry *entry, enum dc_fate fate, bool is_new)
{
    if (dc_session_is_silent())
        return;
    dc_ledger->tallies[fate].errors++;
    dc_ledger->tallies[fate].contexts += is_new && (!entry || claim(&entry->first_counted_by));
    if (!entry || fate != DC_FATE_KEPT)
        return;
    entry->errors++;
    if (is_new)
        add_process(entry);
}

uint64_t dc_run_milliseconds(void)
{
    return dc_ledger ? milliseconds_now() - dc_ledger->started : 0;
}

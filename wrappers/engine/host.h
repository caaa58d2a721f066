/* One call in progress, and the functions that make up `struct defcheck_host`. */
#ifndef DEFCHECK_ENGINE_HOST_H
#define DEFCHECK_ENGINE_HOST_H

#include "defcheck/wrapper.h"
#include "runtime/base/text.h"
#include "wrappers/backend/backend.h"

#define DC_COLD __attribute__((cold, noinline))
#define DC_MAX_REPORTS_PER_CALL 8
#define DC_INLINE_KEPT_VALUES 12

struct dc_kept_value {
    uintptr_t address;
    size_t size;
    int64_t value;
};

/* Values from before the call. The post wrapper asks for them in nearly the same order. */
struct dc_kept_values {
    struct dc_kept_value *spilled; /* holds them all once `first` is too small */
    uint32_t count;
    uint32_t capacity;
    uint32_t cursor;
};

/* Fields of under 4 bytes that the kernel reads, side by side from the start of an aligned word. */
struct dc_narrow_fields {
    const struct defcheck_place *place;
    const char *first;
    uintptr_t end;
};

/* The arguments of a library's function, laid out as a syscall's are. */
struct dc_function_arguments {
    unsigned long words[DEFCHECK_ARGUMENT_WORDS];
    unsigned long undefined_bits[DEFCHECK_ARGUMENT_WORDS];
    dc_origin_id origin;
};

struct dc_call {
    struct defcheck_call shared;
    const struct dc_syscall *syscall;
    const struct dc_function_arguments *function; /* NULL for a syscall */
    struct defcheck_wrapper wrapper;
    struct dc_kept_values kept;
    uintptr_t readable_page; /* as this run of a wrapper last found, or 0 */
    size_t long_bytes;       /* in the long ranges that this run of a wrapper has met */
    size_t ration;           /* if not 0, only so many of those are checked */
    uint32_t visits;
    uint8_t reports;
    bool met_unreadable;
    bool had_wild_range; /* the pre wrapper met unaddressable bytes */
    bool met_unhandled;  /* a part of the call has no spec */
    bool is_second_look; /* the pre wrapper runs again, for what the ration left out */
    bool has_fences;
    bool must_refuse; /* the kernel would follow a wild pointer into the tool's memory */
    bool asked_about_fd;
    bool answer_was_fleeting; /* it depended on more than the descriptor's identity */
    bool must_verify_fd;
    bool needs_full_check; /* a quick wrapper met something that it cannot deal with */

    struct dc_narrow_fields narrow_fields; /* dc_run_phase clears it */

    /* Only as much of these is set as the counts above say. */
    uintptr_t reported_sites[DC_MAX_REPORTS_PER_CALL]; /* and wild pointers */
    struct dc_kept_value first_kept[DC_INLINE_KEPT_VALUES];
};

static inline struct dc_call *dc_call_of(struct defcheck_call *shared)
{
    return (struct dc_call *)shared;
}

/* Keeps the kernel out of the tool's memory at this address, for this call. False if it cannot. */
static inline bool dc_fence(struct dc_call *call, uintptr_t address)
{
    if (!dc_backend_fence || call->function)
        return true;
    call->has_fences = true;
    return dc_backend_fence(call, address);
}

/* Specs give a number's size. That of a buffer is mostly DEFCHECK_ALL. */
static inline bool dc_is_field(int64_t wanted)
{
    return wanted <= (int64_t)sizeof(uint64_t);
}

static inline uintptr_t dc_site_of(const struct dc_call *call)
{
    return (uintptr_t)call->wrapper.pre;
}

/* Defines bytes that the kernel or a device may write at any time. */
static inline void dc_lend(uintptr_t address, size_t size)
{
    (dc_backend_mark_lent ? dc_backend_mark_lent : dc_backend_mark)(address, size);
}

/* host.c */
extern const struct defcheck_host dc_host;
defcheck_note dc_host_creates, dc_host_releases;

/* wrap.c */

/* What a tool may add. Any may be NULL; set them before threads start. */
extern struct dc_hooks {
    /* Runs once the pre wrapper has, and calls dc_make_call in the host's stead. */
    long (*perform)(struct dc_call *call, bool has_spec, dc_syscall_performer *perform,
                    void *context);
    /* Adds lines to the warning about an ioctl with no spec. */
    void (*advise)(const struct dc_call *call, struct dc_text *warning);
    /* Follows each such ioctl that a driver took up and then failed. */
    void (*after_unhandled)(const struct dc_call *call);
    /* Whether the thread is inside a library's function that has been blamed already. */
    bool (*is_blamed_above)(void);
    /* Takes the functions that an added module describes. */
    void (*add_functions)(defcheck_lister *lister);
    /* Has calls through a function pointer checked. */
    void (*wrap_slot)(void *slot, defcheck_describer *describe);
} dc_hooks;

static inline void dc_begin_call(struct dc_call *call, const struct dc_syscall *syscall)
{
    __builtin_memset(call, 0, offsetof(struct dc_call, narrow_fields));
    call->shared.host = &dc_host;
    call->shared.arguments = (const unsigned long *)syscall->registers;
    call->shared.undefined_bits = syscall->undefined_bits;
    call->syscall = syscall;
    call->kept.capacity = DC_INLINE_KEPT_VALUES;
}

/* For a library's function: runs the pre wrapper, and then the post wrapper. */
void dc_begin_function(struct dc_call *call, const struct defcheck_wrapper *wrapper,
                       const struct dc_function_arguments *arguments);
void dc_finish_function(struct dc_call *call, int64_t result);

/* All that follows the kernel's answer. */
void dc_finish_call(struct dc_call *call, long result);

/* All that follows the pre wrapper. */
long dc_make_and_finish_call(struct dc_call *call, bool has_spec, dc_syscall_performer *perform,
                             void *context);

long dc_make_call(const struct dc_call *call, dc_syscall_performer *perform, void *context);
void dc_run_phase(struct dc_call *call, defcheck_phase *phase);

/* Whether the call is an ioctl with a spec, or has a spec for its descriptor's class. */
bool dc_has_device_spec(const struct dc_syscall *syscall);

/* load.c: adds the module in a file, whose path has a slash. Returns NULL or why not. */
const char *dc_load_module(const char *path);

/* routes.c */

/* Puts a module ahead of all others; call it before threads start. Returns NULL or why not. */
const char *dc_add_module(const struct defcheck_module *module);

/* Both set call->wrapper if they find one. */
enum defcheck_match dc_find_syscall(struct dc_call *call);
enum defcheck_match dc_find_ioctl(struct dc_call *call);

/* blame.c: `site` tells checks apart, so that a loop reports each of its checks once. */
void dc_blame_range(struct dc_call *call, const void *site, const struct defcheck_place *place,
                    const char *field, uintptr_t address, size_t size, enum dc_need need,
                    bool is_field);
void dc_host_argument(struct defcheck_call *shared, unsigned index, size_t size, const char *name);

/* Adds "ioctl(REQUEST).pointer[2].field". */
void dc_add_path(struct dc_text *text, const struct dc_call *call,
                 const struct defcheck_place *place, const char *field);

/* values.c */
int64_t dc_host_load(struct defcheck_call *shared, uintptr_t address, size_t size);
void dc_host_keep(struct defcheck_call *shared, uintptr_t address, size_t size);
int64_t dc_host_kept(struct defcheck_call *shared, uintptr_t address, size_t size);
void dc_release_kept(struct dc_kept_values *kept);

/* transfers.c: calls that may take only the start of their buffers. */

#define DC_LONG_RANGE 256
#define DC_RATION ((size_t)128 << 10)

void dc_begin_transfer(struct dc_call *call);
void dc_finish_transfer(struct dc_call *call, long result);

/* Defines bytes that the call has written. */
void dc_take_output(struct dc_call *call, uintptr_t address, size_t size);

/* How many of a long range's first bytes to check now. */
size_t dc_take_ration(struct dc_call *call, uintptr_t address, size_t size);

/* walks.c */
#define DC_MAX_VISITS (1U << 20)
#define DC_MAX_LINKS 1024

static inline bool dc_walk_goes_on(struct dc_call *call, size_t index)
{
    if (index == 0)
        call->met_unreadable = false;
    if (call->met_unreadable || call->visits == DC_MAX_VISITS)
        return false;
    call->visits++;
    return true;
}

bool dc_host_visit(struct defcheck_call *shared, struct defcheck_place *element, size_t least);
bool dc_host_visit_link(struct defcheck_call *shared, struct defcheck_place *element);
int64_t dc_host_sum(struct defcheck_call *shared, uintptr_t address, int64_t count, size_t size);
int64_t dc_host_find(struct defcheck_call *shared, uintptr_t address, int64_t count, size_t step,
                     size_t key_offset, size_t key_size, int64_t key);

/* The bytes through the NUL, or through the first that cannot be read. */
size_t dc_string_size(uintptr_t address, size_t most);

/* Marking needs no path, so the quick wrappers inline these two as they are. */
static inline __attribute__((always_inline)) void dc_host_wrote(struct defcheck_call *shared,
                                                                const struct defcheck_place *place,
                                                                size_t offset, int64_t wanted)
{
    size_t size = defcheck_clip(place, offset, wanted);
    if (shared->wrote && size)
        dc_take_output(dc_call_of(shared), place->address + offset, size);
}

static inline __attribute__((always_inline)) void
dc_host_wrote_string(struct defcheck_call *shared, const struct defcheck_place *place)
{
    if (shared->wrote)
        dc_host_wrote(shared, place, 0, (int64_t)dc_string_size(place->address, place->size));
}

/* facts.c */
int64_t dc_host_fact(struct defcheck_call *shared, enum defcheck_fact fact, int64_t subject);

/* unhandled.c */
bool dc_is_first_time(const char *headline, const char *context);
void dc_host_unhandled(struct defcheck_call *shared, const char *what, int64_t value);
void dc_mark_reach(const struct dc_call *call);
long dc_make_unhandled_syscall(struct dc_call *call, dc_syscall_performer *perform, void *context);
long dc_make_unhandled_ioctl(struct dc_call *call, enum defcheck_match match,
                             dc_syscall_performer *perform, void *context);

/* fd-cache.c */
bool dc_host_fd_matches(struct defcheck_call *shared, int fd, enum defcheck_fd_text text,
                        const char *pattern);
int64_t dc_host_fd_number(struct defcheck_call *shared, int fd, enum defcheck_fd_number number);

#endif

/* A report from the runtime, with its stacks symbolised. */
#ifndef DEFCHECK_REPORTER_FINDING_H
#define DEFCHECK_REPORTER_FINDING_H

#include "symbols.h"

#include "runtime/errors/message.h"

/* Errors are one context if they agree in this many calls outside libc. */
#define DC_CONTEXT_FRAMES 4

struct dc_frame {
    uint64_t address;
    const struct dc_location *location;
};

struct dc_trace {
    const char *text;
    const char *entry;      /* the libc or C++ function that the runtime stood in for, or NULL */
    struct dc_frame *items; /* the program's frames, inlined ones included */
    size_t count;
    size_t own_count; /* so many frames of defcheck's own lie before `items` */
};

/* As struct dc_report. The strings point into the message. */
struct dc_finding {
    const char *kind;
    const char *suppression_kind;
    const char *suppression_detail;
    const char *origin_module;
    uint64_t thread;
    uint64_t bytes;
    uint64_t blocks;
    bool needs_debug_data;
    struct dc_trace *items;
    size_t count;
};

void dc_finding_decode(struct dc_finding *finding, struct dc_message *message);
void dc_finding_release(struct dc_finding *finding);

/* Stored suppressions and baselines may name those frames. */
struct dc_trace dc_trace_with_own_frames(const struct dc_trace *trace);

/* How many of the frames are above main or are main. */
size_t dc_trace_depth(const struct dc_trace *trace);

/* The same, within --num-callers. */
size_t dc_trace_shown_depth(const struct dc_trace *trace);

/* The same for the same report from any process, also from another build of the same source. */
uint64_t dc_finding_key(const struct dc_finding *finding);

bool dc_is_in_libc(const struct dc_location *location);

#endif

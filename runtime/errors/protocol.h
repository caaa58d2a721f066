/*
 * Between the runtime and the reporter. A message is one SOCK_SEQPACKET datagram of fields: a
 * header, then a 64-bit number, a terminated string or bytes. The first field names the message.
 * The layout is the same on every ABI, because under qemu-user the host's reporter does the work.
 */
#ifndef DEFCHECK_ERRORS_PROTOCOL_H
#define DEFCHECK_ERRORS_PROTOCOL_H

#include <stdint.h>

#define DC_REPORTER_NAME "defcheck-reporter"
#define DC_MAX_MESSAGE 65536

struct dc_field_header {
    uint32_t tag;
    uint32_t length;
};

enum dc_field_tag {
    /* Requests. Each is answered by any of the first three replies, then by one of the others. */
    DC_REQUEST_START = 1, /* process id; with a socket attached, a forked reporter serves that */
    DC_REQUEST_REPORT,    /* an enum dc_report_mode */
    DC_REQUEST_COUNTS,    /* followed by pairs of DC_FIELD_CONTEXT and DC_FIELD_COUNT */
    DC_REQUEST_FINISH,
    DC_REQUEST_PROFILE_STACK,    /* its number; followed by one section */
    DC_REQUEST_PROFILE_SAMPLES,  /* followed by four DC_FIELD_COUNT for each struct dc_sample */
    DC_REQUEST_PROFILE_SNAPSHOT, /* the time of the samples since the last one */
    DC_REQUEST_PROFILE_PEAK,     /* the same */
    DC_REQUEST_PROFILE_RENDER,   /* an enum dc_profile_format; followed by the pid and command */
    DC_REQUEST_EXEC,   /* the process is another program now; the reply is DC_REPLY_AFTER_EXEC */
    DC_REQUEST_RIGHTS, /* a struct dc_rights, then files to hold; the program's root is attached */
    DC_REQUEST_OPEN,   /* an output's path; the reply has an errno, or the file attached */
    DC_REQUEST_VARIABLE, /* a struct dc_frame_question, then the module and the frame's top */
    DC_REQUEST_MAP,      /* the same, with DC_FIELD_UNSET_BITS before the top */

    DC_REPLY_TEXT,          /* whole lines for the log */
    DC_REPLY_IDENTITY,      /* a report's key among all processes, then its title as a section */
    DC_REPLY_REPORT,        /* its lines, for the log unless another process has shown them */
    DC_REPLY_FAILED,        /* the user's mistake */
    DC_REPLY_DONE,          /* an enum dc_fate */
    DC_REPLY_AFTER_EXEC,    /* what came before it was meant for a thread that exec has ended */
    DC_REPLY_VARIABLE,      /* a struct dc_frame_answer, and the only reply to its request */
    DC_REPLY_VARIABLES_MAP, /* lines that draw a variable; or else DC_REPLY_DONE, or the next */
    DC_REPLY_POINTERS_MAP,  /* lines that draw what a variable points to */

    /* In DC_REQUEST_START. */
    DC_FIELD_PARENT,
    DC_FIELD_OPTIONS,
    DC_FIELD_DIRECTORY,
    DC_FIELD_COLOR,
    DC_FIELD_XML_PATH,
    DC_FIELD_RESULTS_PATH,
    DC_FIELD_BASELINE_PATH,

    /* In DC_REQUEST_REPORT. A frame belongs to the last section and lies in the last module. */
    DC_FIELD_THREAD,
    DC_FIELD_KIND,
    DC_FIELD_SUPPRESSION_KIND,
    DC_FIELD_SUPPRESSION_DETAIL,
    DC_FIELD_FUNCTION,
    DC_FIELD_BYTES,
    DC_FIELD_BLOCKS,
    DC_FIELD_ORIGIN_MODULE,
    DC_FIELD_NEEDS_DEBUG_DATA,
    DC_FIELD_SECTION,
    DC_FIELD_MODULE, /* a path, or "" */
    DC_FIELD_BIAS,
    DC_FIELD_FRAME,
    DC_FIELD_OWN_FRAME, /* in a spec module */

    /* In DC_REQUEST_VARIABLE and DC_REQUEST_MAP. */
    DC_FIELD_UNSET_BITS, /* a struct dc_unset_bits */
    DC_FIELD_FRAME_TOP,  /* the bytes just below its end */

    /* In DC_REQUEST_RIGHTS, beside DC_FIELD_MODULE. The reply says whether the roots agree. */
    DC_FIELD_OUTPUT_PATH,

    /* In DC_REPLY_DONE. */
    DC_FIELD_CONTEXT,
    DC_FIELD_IS_NEW,
    DC_FIELD_WAS_PRINTED,

    DC_FIELD_COUNT,
};

#define DC_MAX_GROUPS 1024

struct dc_rights {
    uint64_t effective, permitted, bounding; /* capabilities */
    uint32_t users[3], groups[3];            /* real, effective and saved */
    uint64_t more_group_count;
    uint32_t more_groups[DC_MAX_GROUPS];
};

/* What lies at an address in or beside a live frame? */
struct dc_frame_question {
    uint64_t address;
    uint64_t code_offset;   /* in the module, of the call that the frame is making */
    uint64_t end;           /* the caller's stack pointer */
    uint64_t registers[16]; /* by DWARF's numbers */
    uint32_t known_registers, word_size;
};

struct dc_frame_answer {
    uint64_t size, offset;           /* of the variable, or 0; and of the address within it */
    uint64_t part_size, part_offset; /* the same for its smallest named part */
    uint32_t line;
    uint16_t is_padding; /* then the part is the member before it */
    uint16_t has_debug_data;
    char function[160]; /* that declares the variable, or else has the frame; may be "" */
    char file[96];      /* the source file, or else the module */
    char variable[64];
    char part[128]; /* such as ".items[2].flags"; "" for the whole */
};

/* The memory around a question's address. */
struct dc_unset_bits {
    uint64_t start, size;
    uint64_t reported_length; /* from that address on */
    uint8_t masks[2048];
};

enum dc_report_mode {
    DC_REPORT_PRINT_IF_NEW,
    DC_REPORT_PRINT,
    DC_REPORT_JUDGE,
};

#endif

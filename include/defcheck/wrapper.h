/*
 * All that generated wrappers see of the tool that runs them. A host accepts a module with its own
 * ABI and a version no later than its own, so members and values are only ever added at the end.
 */
#ifndef DEFCHECK_WRAPPER_H
#define DEFCHECK_WRAPPER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DEFCHECK_WRAPPER_VERSION 2
#define DEFCHECK_REGISTERS 6

/* As a size: to the end of the place. Any size of 0 or less is empty. */
#define DEFCHECK_ALL INT64_MAX
#define DEFCHECK_NO_INDEX SIZE_MAX

#define DEFCHECK_RESOURCE_FD "file descriptor"
#define DEFCHECK_RESOURCE_MAPPING "mapping"

/* A piece of the program's memory, and the last step of the path that reports give it. */
struct defcheck_place {
    const struct defcheck_place *parent;
    const char *name; /* may be NULL */
    uintptr_t address;
    size_t size; /* nothing beyond it is touched */
    size_t index;
    size_t clean; /* so many bytes from the start are known to be defined */
};

/* The command that names the call in reports, whose paths then start below `root`. */
struct defcheck_label {
    const char *text;
    const struct defcheck_place *root;
};

struct defcheck_call {
    const struct defcheck_host *host;
    const unsigned long *arguments;
    const unsigned long *undefined_bits;
    long result;
    bool wrote; /* outputs count: the call succeeded, unless a wrapper says otherwise */
    struct defcheck_label label;
    int64_t function_result; /* of a library's function, which may be wider than a long */
};

enum defcheck_fd_text {
    DEFCHECK_FD_CLASS,
    DEFCHECK_FD_DRIVER,
    DEFCHECK_FD_PATH,
    DEFCHECK_FD_ANON
};

enum defcheck_fd_number {
    DEFCHECK_FD_MAJOR,
    DEFCHECK_FD_MINOR,
    DEFCHECK_FD_DOMAIN,
    DEFCHECK_FD_TYPE,
    DEFCHECK_FD_PROTOCOL,
};

/* What a call's arguments do not say. Each is 0 if its subject does not exist. */
enum defcheck_fact {
    DEFCHECK_FACT_NUMBER,           /* of the syscall */
    DEFCHECK_FACT_WRITABLE,         /* whether a descriptor is open for writing */
    DEFCHECK_FACT_SEMAPHORES,       /* how many a System V set has */
    DEFCHECK_FACT_MAP_KEY_SIZE,     /* of a BPF map's descriptor */
    DEFCHECK_FACT_MAP_VALUE_SIZE,   /* for all CPUs together */
    DEFCHECK_FACT_SUBMISSIONS,      /* how many entries, up to a limit, this io_uring_enter takes */
    DEFCHECK_FACT_SUBMISSION,       /* the address of one of them */
    DEFCHECK_FACT_IS_OUT_FENCE,     /* whether a property of this call's DRM device takes a fence */
    DEFCHECK_FACT_LACKS_3D,         /* whether a virtio-gpu descriptor's host does */
    DEFCHECK_FACT_ANSWER,           /* the number that this call's descriptor gives to a request */
    DEFCHECK_FACT_PCM_STEP,         /* bits from a sample to the next, in a sound stream's buffer */
    DEFCHECK_FACT_PCM_CHANNELS,     /* of a sound stream's descriptor */
    DEFCHECK_FACT_MAP_TYPE,         /* of a BPF map's descriptor */
    DEFCHECK_FACT_MAP_ELEMENT_SIZE, /* for one CPU */
    DEFCHECK_FACT_CONTROL_TYPE,     /* of a control of this call's V4L2 device */
    DEFCHECK_FACT_CONTROL_PAYLOAD,  /* its size in bytes */
    DEFCHECK_FACT_IS_ETHERNET,      /* whether the interface with an index is */
    DEFCHECK_FACT_UNSET_BITS,       /* of the byte at an address */
};

typedef void defcheck_check(struct defcheck_call *call, const struct defcheck_place *place,
                            const char *field, size_t offset, int64_t size);
typedef void defcheck_mark(struct defcheck_call *call, const struct defcheck_place *place,
                           size_t offset, int64_t size);
typedef void defcheck_note(struct defcheck_call *call, const char *kind, int64_t id, int owner,
                           int64_t size);

struct defcheck_function;
typedef void defcheck_describer(struct defcheck_function *function);

/* Every function accepts wild addresses and sizes. */
struct defcheck_host {
    /* Before the call. */
    void (*argument)(struct defcheck_call *call, unsigned index, size_t size, const char *name);
    defcheck_check *reads;
    defcheck_check *will_write;
    void (*reads_string)(struct defcheck_call *call, const struct defcheck_place *place);
    bool (*is_clean)(struct defcheck_call *call, const struct defcheck_place *place, size_t offset,
                     int64_t size);
    void (*keep)(struct defcheck_call *call, uintptr_t address, size_t size);

    /* After it. */
    defcheck_mark *wrote;
    defcheck_mark *shared;
    void (*wrote_string)(struct defcheck_call *call, const struct defcheck_place *place);
    defcheck_note *creates;
    defcheck_note *releases;

    /* Sets `place`; false if it is null or empty. */
    bool (*enter)(struct defcheck_call *call, struct defcheck_place *place,
                  const struct defcheck_place *parent, const char *name, uintptr_t address,
                  int64_t size);

    /* Whether a walk goes on to this element, which needs `least` bytes. */
    bool (*visit)(struct defcheck_call *call, struct defcheck_place *element, size_t least);
    bool (*visit_link)(struct defcheck_call *call, struct defcheck_place *element);

    /* Unsigned numbers of up to 8 bytes; 0 where memory cannot be read. */
    int64_t (*load)(struct defcheck_call *call, uintptr_t address, size_t size);
    int64_t (*kept)(struct defcheck_call *call, uintptr_t address, size_t size);
    int64_t (*sum)(struct defcheck_call *call, uintptr_t address, int64_t count, size_t size);

    /* The address of the first element with this key, or 0. */
    int64_t (*find)(struct defcheck_call *call, uintptr_t address, int64_t count, size_t step,
                    size_t key_offset, size_t key_size, int64_t key);

    bool (*fd_matches)(struct defcheck_call *call, int fd, enum defcheck_fd_text text,
                       const char *pattern);
    int64_t (*fd_number)(struct defcheck_call *call, int fd, enum defcheck_fd_number number);

    /* Warns once for each `what` and `value` of a call. */
    void (*unhandled)(struct defcheck_call *call, const char *what, int64_t value);

    /* Before the call: checks that the bytes are addressable, and defines them at once. */
    defcheck_check *lends;

    int64_t (*fact)(struct defcheck_call *call, enum defcheck_fact fact, int64_t subject);

    /* After the call: has calls through the function pointer at that offset checked. */
    void (*wraps)(struct defcheck_call *call, const struct defcheck_place *place, size_t offset,
                  defcheck_describer *describe);
};

typedef void defcheck_phase(struct defcheck_call *call);

struct defcheck_wrapper {
    const char *name;
    defcheck_phase *pre; /* either may be NULL */
    defcheck_phase *post;
    bool takes_fd; /* as its first argument */
};

enum defcheck_match {
    DEFCHECK_MATCH_NONE,
    DEFCHECK_MATCH_OTHER_FD, /* the number is known, but only for other descriptors */
    DEFCHECK_MATCH_ANY,
    DEFCHECK_MATCH_CLASS,
};

/* Tables are code, so that they need neither relocations nor work at start-up. */
typedef enum defcheck_match defcheck_finder(struct defcheck_call *call, uint32_t number,
                                            struct defcheck_wrapper *wrapper);

/* A search asks every module. The linker gathers this section, so few pages become resident. */
#define DEFCHECK_FINDER __attribute__((section(".text.hot"))) static enum defcheck_match

struct defcheck_module {
    uintptr_t version;
    const char *abi;
    defcheck_finder *find_syscall; /* either may be NULL */
    defcheck_finder *find_ioctl;
};

/* Functions of libraries */

#define DEFCHECK_ARGUMENT_WORDS 24
#define DEFCHECK_STACK_WORDS 32

/* Where a caller puts an argument. */
enum defcheck_home {
    DEFCHECK_HOME_CORE,
    DEFCHECK_HOME_FLOAT,
    DEFCHECK_HOME_STACK,
};

struct defcheck_parameter {
    uint8_t home;
    uint32_t word; /* from the start of the home */
    uint8_t slot;  /* in which checked code passes its undefined bits */
    uint8_t index; /* in the call's arguments */
    uint8_t size;  /* 0 if the wrappers do not see it */
    bool is_signed;
};

struct defcheck_function {
    const char *symbol;
    const char *version; /* NULL for the library's default */
    const char *feeds;   /* NULL, or symbols that each end in a NUL, and then an empty one */
    struct defcheck_wrapper wrapper;
    const struct defcheck_parameter *parameters;
    uint32_t parameter_count;
    uint8_t stack_words;
    bool can_return; /* those are all its arguments on the stack, so a host can repeat the call */
    bool sees_own_calls; /* those from its own library are wrapped too */
};

typedef void defcheck_visitor(defcheck_describer *describe, void *context);
typedef void defcheck_lister(const char *soname, defcheck_visitor *visit, void *context);

/* A host may compile its own modules against a constant table, whose functions are then inlined. */
#ifndef DEFCHECK_HOST
#define DEFCHECK_HOST(call) ((call)->host)
#endif

/* What a loadable module exports. It has the second only if it describes functions. */
#define DEFCHECK_MODULE(abi, find_syscall, find_ioctl)                                      \
    __attribute__((visibility("default"))) const struct defcheck_module defcheck_module = { \
        DEFCHECK_WRAPPER_VERSION, abi, find_syscall, find_ioctl}
#define DEFCHECK_FUNCTIONS(lister) \
    __attribute__((visibility("default"))) defcheck_lister *const defcheck_functions = lister

#include "wrapper-inline.h"

#endif

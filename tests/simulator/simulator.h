/*
 * Runs the generated wrappers, under their real host, on a device that does not exist. A test
 * chooses what a descriptor is, plays the kernel, and asks about single fields. See
 * docs/testing.md.
 */
#ifndef DEFCHECK_TESTS_SIMULATOR_H
#define DEFCHECK_TESTS_SIMULATOR_H

#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

/* What the kernel would say of a descriptor. With no `major`, `path` names an anonymous inode. */
struct device {
    const char *class;
    const char *driver;
    const char *path;
    int major;
    int minor;
};

/* Returns a descriptor that serves only in the calls below. */
int simulate_device(const struct device *device);

/*
 * Plays the kernel: gets an ioctl's argument, or another call's second one, writes with REPLY, and
 * returns the result or -errno. Its writes are undone after each run. NULL stands for `return 0`.
 */
typedef long kernel_function(void *argument);

#define REPLY(object, ...) \
    reply_bytes(&(object), &(__typeof__(object)){__VA_ARGS__}, sizeof(object))

/* These make a call. It must raise no error or warning, and define all that the kernel wrote. */
#define IOCTL(fd, request, argument, kernel) \
    begin_call(HERE, "ioctl(" #request ")", kernel, SYS_ioctl, fd, request, (long)(argument))
#define SYSCALL(number, fd, second, third, kernel) \
    begin_call(HERE, "", kernel, number, fd, (long)(second), (long)(third))

/* The next call must give a warning that holds this text instead. */
void expect_warning(const char *text);

/*
 * These make the latest call again, with memory as it is now. A `path` that starts with '.' or '['
 * follows "ioctl(REQUEST)". Where an object is part of an array, BYTES(address, size) names it.
 */
#define READS(object, path) expect_report(HERE, SPAN(object), UNSET, path)
#define IGNORES(object) expect_report(HERE, SPAN(object), UNSET, NULL)
#define NEEDS(object, path) expect_report(HERE, SPAN(object), FREED, path)
#define SPARES(object) expect_report(HERE, SPAN(object), FREED, NULL)
#define WRITES(object) expect_marked(HERE, SPAN(object), sizeof(object))
#define LEAVES(object) expect_marked(HERE, SPAN(object), 0)
#define CREATES(kind, id, size) expect_note(HERE, "creates", kind, id, size)
#define RELEASES(kind, id) expect_note(HERE, "releases", kind, id, 0)

#define BYTES(address, size) (*(char(*)[size])(address))
#define POINTER(address) ((uint64_t)(uintptr_t)(address))
#define TARGET(type, pointer) ((type *)(uintptr_t)(pointer))

/* Each test program defines this, and the simulator's main() calls it. */
void run_scenarios(void);

/* The rest serves the macros. */
struct source_line {
    const char *file;
    int line;
};

struct span {
    uintptr_t address;
    size_t size;
};

enum fault {
    UNSET,
    FREED
};

#define HERE ((struct source_line){__FILE__, __LINE__})
#define SPAN(object) ((struct span){(uintptr_t)&(object), sizeof(object)})

void reply_bytes(void *to, const void *from, size_t size);
void begin_call(struct source_line where, const char *prefix, kernel_function *kernel, long number,
                int fd, long second, long third);
void expect_report(struct source_line where, struct span span, enum fault fault, const char *path);
void expect_marked(struct source_line where, struct span span, size_t marked);
void expect_note(struct source_line where, const char *verb, const char *kind, int64_t id,
                 int64_t size);

#endif

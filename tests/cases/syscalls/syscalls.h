/* What the cases of every syscall family share. */
#include "case.h"
#include <defcheck.h>

#define FRESH(type) ((type *)fresh(sizeof(type)))

/* Keeps the value, so that the kernel still takes the call. */
#define UNSET(object) DEFCHECK_MAKE_MEM_UNDEFINED(&(object), sizeof(object))

/*
 * Makes the call twice. The second time the kernel stores the bytes that are there already, which
 * no healing can see, so only the call's spec can define them.
 */
#define FILLS(bytes, size, succeeded)             \
    do {                                          \
        NEED(succeeded);                          \
        DEFCHECK_MAKE_MEM_UNDEFINED(bytes, size); \
        NEED(succeeded);                          \
        use(bytes, size);                         \
    } while (0)

#define WRITES(object, succeeded) FILLS(&(object), sizeof(object), succeeded)

/* A string with undefined bytes after its NUL. */
static inline char *text(const char *characters)
{
    return strcpy(fresh(256), characters);
}

static inline char *unset_text(const char *characters)
{
    char *copy = text(characters);
    UNSET(copy[0]);
    return copy;
}

static inline long unset(long value)
{
    volatile long *copy = FRESH(long);
    *copy = value;
    UNSET(*(long *)copy);
    return *copy;
}

/* The calls whose 64-bit form has a name of its own on armhf. */
#ifdef SYS_fcntl64
#define SYS_WIDE(name, suffix) SYS_##name##suffix
#else
#define SYS_WIDE(name, suffix) SYS_##name
#endif

/* IPC_64, which libc adds to a System V command on armhf. */
#define CURRENT_IPC (sizeof(long) == 4 ? 0x100 : 0)

/* New threads get a stack that fits checked frames. */
#include "runtime/modules/definitions.h"
#include "wrappers/intercept/memory/stack-room.h"

#include <errno.h>
#include <pthread.h>
#include <threads.h>

typedef void *thread_body(void *);
typedef int creator(pthread_t *, const pthread_attr_t *, thread_body *, void *);

static bool enlarge_stack(pthread_attr_t *attributes)
{
    void *bottom;
    size_t size;
    pthread_attr_getstack(attributes, &bottom, &size);
    bool is_programs_own = (uintptr_t)bottom + size != 0;
    pthread_attr_getstacksize(attributes, &size);
    size_t larger = is_programs_own ? size : dc_thread_stack_size(size);
    return larger > size && pthread_attr_setstacksize(attributes, larger) == 0;
}

/* EAGAIN if the thread is still to be made, with the stack that the program asked for. */
static int create_enlarged(creator *next, pthread_t *thread, const pthread_attr_t *given,
                           thread_body *body, void *argument)
{
    /* A plain copy shares what the original has allocated, and is not destroyed. */
    pthread_attr_t attributes;
    if (given)
        attributes = *given;
    else if (pthread_getattr_default_np(&attributes) != 0)
        return EAGAIN;
    int result = enlarge_stack(&attributes) ? next(thread, &attributes, body, argument) : EAGAIN;
    if (!given)
        pthread_attr_destroy(&attributes);
    return result;
}

static creator *next_pthread_create(void)
{
    DC_ENTRY(pthread_create);
    return dc_next_definition(&entry);
}

DC_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                             void *argument)
{
    creator *next = next_pthread_create();
    int result = create_enlarged(next, thread, attributes, body, argument);
    return result == EAGAIN ? next(thread, attributes, body, argument) : result;
}

DC_EXPORT int thrd_create(thrd_t *thread, thrd_start_t body, void *argument)
{
    DC_ENTRY(thrd_create);
    int (*next)(thrd_t *, thrd_start_t, void *) = dc_next_definition(&entry);
    /* Both kinds of body leave their result in the same register, and thrd_join narrows it. */
    thread_body *posix_body = (thread_body *)(void (*)(void))body;
    return create_enlarged(next_pthread_create(), thread, NULL, posix_body, argument) == 0
               ? thrd_success
               : next(thread, body, argument);
}

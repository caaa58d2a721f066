/* Each kind of wording, for a checked build. */
#include "bug.h"

static char copy[SIZE];

static void send_variable(void)
{
    char reply[SIZE]; /* the reply */
    memset(reply, 0, SIZE - 1);
    SEND(reply);
}

static void send_copy(void)
{
    char draft[SIZE]; /* the draft */
    memcpy(copy, draft, SIZE);
    SEND(copy);
}

static void branch_on_heap(void)
{
    char *block = half_set_block();
    if (block[SIZE - 1])
        getpid();
    free(block);
}

static void free_twice(void)
{
    char *volatile block = half_set_block();
    free(block);
    free(block);
}

int main(void)
{
    send_variable();
    send_copy();
    branch_on_heap();
    free_twice();
    return write(sink, (void *)4096, SIZE) == 12345;
}

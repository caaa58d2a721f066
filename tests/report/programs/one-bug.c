/* One error, three times over. Prints without flushing, then ends as its argument says. */
#include "bug.h"

#include <signal.h>

__attribute__((always_inline)) static inline void send_inlined(const char *block)
{
    SEND(block); /* the write */
}

__attribute__((noinline)) static void send_reply(const char *block)
{
    send_inlined(block); /* the inlined call */
}

__attribute__((destructor)) static void say_goodbye(void)
{
    printf("destructor\n");
}

int main(int count, char **arguments)
{
    const char *ending = count > 1 ? arguments[1] : "";
    char *block = half_set_block();
    for (volatile int i = 0; i < 3; i++)
        send_reply(block); /* the call */
    free(block);
    printf("buffered\n");
    if (strcmp(ending, "kill") == 0)
        raise(SIGKILL);
    if (strcmp(ending, "abort") == 0)
        abort();
    if (strcmp(ending, "_exit") == 0)
        _exit(5);
    return strcmp(ending, "fail") == 0 ? 4 : 0;
}

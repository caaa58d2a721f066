/* Planted bugs that a program built by any compiler shows. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEED(condition) ((condition) ? (void)0 : (perror(#condition), _exit(2)))
#define SIZE 64

static int sink;

__attribute__((constructor)) static void open_sink(void)
{
    sink = open("/dev/null", O_WRONLY);
}

/* Its second half is not set. */
__attribute__((noinline, unused)) static char *half_set_block(void)
{
    char *block = malloc(SIZE); /* the allocation */
    NEED(block);
    memset(block, 1, SIZE / 2);
    return block;
}

#define SEND(block) NEED(write(sink, block, SIZE) == SIZE)

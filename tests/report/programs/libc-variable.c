/* Frees a member of a variable in one of libc's frames. */
#define _GNU_SOURCE
#include <link.h>
#include <stdlib.h>

static int free_member(struct dl_phdr_info *info, size_t size, void *unused)
{
    static void (*volatile release)(void *) = free;
    (void)size, (void)unused;
    release(&info->dlpi_phdr);
    return 1;
}

int main(void)
{
    return dl_iterate_phdr(free_member, NULL) != 1;
}

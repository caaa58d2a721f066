// An error is reported from a coroutine whose stack has no room for the report.
// expect: Invalid free
// expect: ERROR SUMMARY: 1 errors
// stock: yes
// libs: -Wl,-z,now
#include "process.h"

#include <ucontext.h>

static char *volatile block;

static void free_again(void)
{
    free(block); /* NOLINT(clang-analyzer-unix.Malloc): the error under test */
}

int main(void)
{
    static ucontext_t home, away;
    block = fresh(8);
    free(block);
    char *pages = mmap(NULL, 65536 + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    NEED(pages != MAP_FAILED && mprotect(pages, 65536, PROT_NONE) == 0 && getcontext(&away) == 0);
    away.uc_stack = (stack_t){.ss_sp = pages + 65536, .ss_size = 2048};
    away.uc_link = &home;
    makecontext(&away, free_again, 0);
    return swapcontext(&home, &away);
}
